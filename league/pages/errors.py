"""Errors: a page in the house's look, or under /api/ the API's JSON."""

import logging
import sys

from django.core.exceptions import BadRequest, SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse, UnreadablePostError
from django.http.multipartparser import MultiPartParserError
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from redis import RedisError

log = logging.getLogger(__name__)


def wants_json(request: HttpRequest) -> bool:
    """The API's clients do, and so do the pages' own scripts."""
    return request.path.startswith("/api/") or "X-Script" in request.headers


def written_in(request: HttpRequest) -> str:
    """The post that a request carried, which an error page hands back."""
    try:
        return request.POST.get("talk") or request.POST.get("diary", "")
    except (BadRequest, MultiPartParserError, SuspiciousOperation, UnreadablePostError):
        return ""


def error(request: HttpRequest, status: int, sentence: str) -> HttpResponse:
    if wants_json(request):
        return JsonResponse({"detail": sentence}, status=status)
    context = {"status": status, "sentence": sentence, "typed": written_in(request)}
    return render(request, "error.html", context, status=status)


def bare_error(request: HttpRequest, status: int, sentence: str) -> HttpResponse:
    """Needs no session and no database."""
    if wants_json(request):
        return error(request, status, sentence)
    context = {"status": status, "sentence": sentence, "bare": True}
    return HttpResponse(render_to_string("error.html", context), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return bare_error(request, 400, _("The site could not read that request."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error(request, 403, _("That page is not for you."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error(request, 404, _("There is nothing at this address, or it is private."))


def service_down(request: HttpRequest, fault: BaseException | None) -> HttpResponse | None:
    if not isinstance(fault, InterfaceError | OperationalError | RedisError):
        return None
    log.error("A request failed for want of the database or Redis: %s", fault)
    response = bare_error(request, 503, _("The site is down for a moment. Try again shortly."))
    response["Retry-After"] = "5"
    # Django would log the path, and so that someone tried to move.
    vars(response)["_has_been_logged"] = True
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    # What a middleware raises comes straight here.
    if down := service_down(request, sys.exception()):
        return down
    return bare_error(request, 500, _("Something went wrong on our side. Try again in a moment."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return error(request, 403, _("That form has expired. Reload its page, and send it again."))
