"""The site's own middleware. `MIDDLEWARE` in the settings gives the order."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import is_valid_path
from django.utils.translation import gettext as _

from games.exceptions import ActionError
from league.common.errors import render_bare_error, render_error, render_service_down
from league.common.rates import MEMBER
from league.home.crests import describe_size_limit

Handler = Callable[[HttpRequest], HttpResponseBase]


def forbid_caching(get_response: Handler) -> Handler:
    """Any page may hold a secret. Only a view that calls its answer public is left alone."""

    def handle(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if not response.get("Cache-Control", "").startswith("public"):
            response["Cache-Control"] = "max-age=0, no-cache, no-store, must-revalidate, private"
        return response

    return handle


def answer_polls_early(get_response: Handler) -> Handler:
    """Most requests are polls, and they have no use for a session, a language or a member."""

    def handle(request: HttpRequest) -> HttpResponseBase:
        may_be_poll = request.method == "GET" and request.path_info.endswith("/poll/")
        route = may_be_poll and is_valid_path(request.path_info)
        if route and route.view_name == "poll":
            answer: HttpResponseBase = route.func(request, **route.kwargs)
            return answer
        return get_response(request)

    return handle


def name_member(get_response: Handler) -> Handler:
    """Tells the front whose request it was, if the view had to find out."""

    def handle(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if response.status_code >= 500:  # The session may be what could not be read.
            return response
        caller = getattr(request, "auth", None) or (request.session.accessed and request.user)
        if caller and caller.is_authenticated:
            request.META[MEMBER] = caller.pk
        return response

    return handle


class LimitsMiddleware:
    """Refuses an oversized request before reading it. Renders an ActionError or an outage."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        limit, length = settings.LARGEST_REQUEST, request.META.get("CONTENT_LENGTH", "")
        size = int(length) if length.isdecimal() else 0
        if request.path_info.startswith(settings.UPLOAD_PATHS):
            if size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
                return render_bare_error(request, 413, _explain_upload_limit(request.path_info))
        elif size > limit:
            return render_bare_error(
                request, 413, _("A request may be at most %d KB.") % (limit // 1024)
            )
        if "\0" in request.path:  # PostgreSQL raises an error at a NUL in a query.
            return render_bare_error(request, 404, _("There is nothing at this address."))
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, fault: Exception) -> HttpResponse | None:
        if isinstance(fault, ActionError):
            return render_error(request, fault.status, str(fault), fault.code)
        return render_service_down(request, fault)


def _explain_upload_limit(path: str) -> str:
    if path in settings.IMPORT_PATHS:
        return _("The file is over 5 MB. Split it, and import each part.")
    return describe_size_limit() if path == settings.CREST_PATH else _("The file is over 5 MB.")
