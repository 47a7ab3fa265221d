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

from games.engine.malformed import explain_errors
from games.exceptions import ActionError, Illegal, RateLimited
from league.api.callers import Unrecognised
from league.common.errors import render_error

View = Callable[..., HttpResponse]


def handle_action_error(request: HttpRequest, refusal: ActionError) -> HttpResponse:
    response = render_error(request, refusal.status, str(refusal), refusal.code)
    if isinstance(refusal, Unrecognised):
        response["WWW-Authenticate"] = "Bearer"
    if isinstance(refusal, RateLimited):
        response["Retry-After"] = 60 - timezone.now().second
    return response


def handle_unreadable(request: HttpRequest, fault: Exception) -> HttpResponse:
    # ninja wraps whatever the parser raises.
    if isinstance(fault.__cause__, ActionError):
        return handle_action_error(request, fault.__cause__)
    return handle_action_error(
        request, Illegal(_("That request cannot be read. Send a body as plain JSON."), "malformed")
    )


def handle_invalid(request: HttpRequest, fault: ValidationError) -> HttpResponse:
    if "Transfer-Encoding" in request.headers and "Content-Length" not in request.headers:
        # Django reads a chunked body as empty.
        return handle_action_error(
            request, Illegal(_("Send the body with a Content-Length header."), "malformed")
        )
    faults = explain_errors({**each, "loc": _strip_location(each["loc"])} for each in fault.errors)
    return handle_action_error(
        request, Illegal(_("That request is malformed: %s") % faults, "malformed")
    )


def _strip_location(path: tuple[str, ...]) -> tuple[str, ...]:
    """ninja's path starts with where it looked and, for a body, the name of our argument."""
    return path[2 if path[0] == "body" else 1 :] or path[:1]


HANDLERS: dict[type[Exception], Callable[[HttpRequest, Any], HttpResponse]] = {
    ActionError: handle_action_error,
    ValidationError: handle_invalid,
    HttpError: handle_unreadable,
    # Django's, for a form where JSON was due, or for a query with thousands of fields.
    BadRequest: handle_unreadable,
    MultiPartParserError: handle_unreadable,
    RawPostDataException: handle_unreadable,
    SuspiciousOperation: handle_unreadable,
}


def explain_methods(view: View) -> View:
    """ninja answers a wrong method in plain text, and past its own handlers."""

    @wraps(view)
    def explained(request: HttpRequest, **path: Any) -> HttpResponse:
        response = view(request, **path)
        if isinstance(response, HttpResponseNotAllowed):
            allowed = ", ".join(sorted(response["Allow"].split(", ")))
            response = render_error(request, 405, _("This address takes only %s.") % allowed)
            response["Allow"] = allowed
        return response

    return explained
