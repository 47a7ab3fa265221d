"""Every refusal, the framework's own too, as {"detail": "..."}."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import BadRequest, SuspiciousOperation
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, RawPostDataException
from django.http.multipartparser import MultiPartParserError
from django.utils import timezone
from django.utils.translation import gettext as _
from ninja.errors import HttpError, ValidationError

from games.engine.malformed import explain
from games.tables.refusals import Illegal, Refusal, TooFast
from league.api.callers import Unrecognised
from league.pages.errors import error

View = Callable[..., HttpResponse]


def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    response = error(request, refusal.status, str(refusal))
    if isinstance(refusal, Unrecognised):
        response["WWW-Authenticate"] = "Bearer"
    if isinstance(refusal, TooFast):
        response["Retry-After"] = 60 - timezone.now().second
    return response


def unreadable(request: HttpRequest, fault: Exception) -> HttpResponse:
    # ninja wraps whatever the parser raises.
    if isinstance(fault.__cause__, Refusal):
        return refused(request, fault.__cause__)
    return refused(request, Illegal(_("That request cannot be read. Send a body as plain JSON.")))


def invalid(request: HttpRequest, fault: ValidationError) -> HttpResponse:
    if "Transfer-Encoding" in request.headers and "Content-Length" not in request.headers:
        # Django reads a chunked body as empty.
        return refused(request, Illegal(_("Send the body with a Content-Length header.")))
    faults = explain({**each, "loc": _field(each["loc"])} for each in fault.errors)
    return refused(request, Illegal(_("That request is malformed: %s") % faults))


def _field(path: tuple[str, ...]) -> tuple[str, ...]:
    """ninja's path starts with where it looked and, for a body, the name of our argument."""
    return path[2 if path[0] == "body" else 1 :] or path[:1]


HANDLERS: dict[type[Exception], Callable[[HttpRequest, Any], HttpResponse]] = {
    Refusal: refused,
    ValidationError: invalid,
    HttpError: unreadable,
    # Django's, for a form where JSON was due, or for a query with thousands of fields.
    BadRequest: unreadable,
    MultiPartParserError: unreadable,
    RawPostDataException: unreadable,
    SuspiciousOperation: unreadable,
}


def explaining_methods(view: View) -> View:
    """ninja answers a wrong method in plain text, and past its own handlers."""

    @wraps(view)
    def explained(request: HttpRequest, **path: Any) -> HttpResponse:
        response = view(request, **path)
        if isinstance(response, HttpResponseNotAllowed):
            allowed = ", ".join(sorted(response["Allow"].split(", ")))
            response = error(request, 405, _("This address takes only %s.") % allowed)
            response["Allow"] = allowed
        return response

    return explained
