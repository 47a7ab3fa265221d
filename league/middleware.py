"""What holds for every request."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from games.tables.refusals import Refusal
from league.pages.errors import bare_error, error, service_down

Handler = Callable[[HttpRequest], HttpResponseBase]


def never_cached(get_response: Handler) -> Handler:
    """Any page may hold a secret. Static files are answered before they get here."""

    def handle(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        add_never_cache_headers(response)
        return response

    return handle


class Limits:
    """Refuses what is too large unread, and words a refusal or a service that is down."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        most, length = settings.LARGEST_REQUEST, request.headers.get("Content-Length", "")
        size = int(length) if length.isdecimal() else 0
        if request.path_info in settings.IMPORT_PATHS:
            if size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
                too_large = _("The file is over 5 MB. Split it, and import each part.")
                return bare_error(request, 413, too_large)
        elif size > most:
            return bare_error(request, 413, _("A request may be at most %d KB.") % (most // 1024))
        if "\0" in request.path:  # PostgreSQL cannot even search for it.
            return bare_error(request, 404, _("There is nothing at this address."))
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, fault: Exception) -> HttpResponse | None:
        if isinstance(fault, Refusal):
            return error(request, fault.status, str(fault))
        return service_down(request, fault)
