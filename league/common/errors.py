"""Errors: an HTML page, or JSON for the API and the pages' scripts."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.core.exceptions import BadRequest, SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, JsonResponse, UnreadablePostError
from django.http.multipartparser import MultiPartParserError
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from redis import RedisError

from games.exceptions import ActionError
from games.identity.current import get_identity, get_last_identity

log = logging.getLogger(__name__)

# For the errors that come from no action.
CODES = {
    400: "malformed",
    401: "unauthenticated",
    403: "forbidden",
    404: "not_found",
    405: "wrong_method",
    408: "too_slow",
    409: "conflict",
    413: "too_large",
    429: "rate_limited",
    500: "server_error",
    503: "unavailable",
}


@contextmanager
def show_errors_on(form: BaseForm) -> Iterator[None]:
    """Shows a refusal above the form, which keeps what was typed."""
    try:
        yield
    except ActionError as refusal:
        form.add_error(None, str(refusal))


def attempt(form: BaseForm, action: Callable[[], object]) -> bool:
    """Acts if the form is valid, and says whether that worked."""
    if form.is_valid():
        with show_errors_on(form):
            action()
    return form.is_valid()


def wants_json(request: HttpRequest) -> bool:
    return request.path.startswith("/api/") or "HX-Request" in request.headers


def get_posted_text(request: HttpRequest) -> str:
    """The talk, diary or article in a request. The error page shows it, so that it is not lost."""
    try:
        return next(filter(None, map(request.POST.get, ("talk", "diary", "body"))), "")
    except (BadRequest, MultiPartParserError, SuspiciousOperation, UnreadablePostError):
        return ""


def render_error(request: HttpRequest, status: int, sentence: str, code: str = "") -> HttpResponse:
    if wants_json(request):
        return JsonResponse({"detail": sentence, "code": code or CODES[status]}, status=status)
    context = {"status": status, "sentence": sentence, "typed": get_posted_text(request)}
    return render(request, "error.html", context, status=status)


def render_bare_error(
    request: HttpRequest, status: int, sentence: str, may_query: bool = True
) -> HttpResponse:
    """Like `render_error`, but works without a session or a database."""
    if wants_json(request):
        return render_error(request, status, sentence)
    identity = get_identity() if may_query and status < 500 else get_last_identity()
    context = {"status": status, "sentence": sentence, "bare": True, "identity": identity}
    return HttpResponse(render_to_string("error.html", context), status=status)


def render_service_down(request: HttpRequest, fault: BaseException | None) -> HttpResponse | None:
    """A 503 if the database or Redis is the cause of the error, or else None."""
    if not isinstance(fault, InterfaceError | OperationalError | RedisError):
        return None
    log.error("A request failed for want of the database or Redis: %s", fault)
    response = render_bare_error(
        request, 503, _("The site is down for a moment. Try again shortly.")
    )
    response["Retry-After"] = "5"
    return response
