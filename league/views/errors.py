"""The views that Django calls for a request that has failed."""

import sys

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from league.common.errors import render_bare_error, render_error, render_service_down


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return render_bare_error(request, 400, _("The site could not read that request."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return render_error(request, 403, _("That page is not for you."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return render_error(request, 404, _("There is nothing at this address, or it is private."))


def server_error(request: HttpRequest) -> HttpResponse:
    # An error in a middleware skips `process_exception`, so an outage can end up here too.
    if down := render_service_down(request, sys.exception()):
        return down
    return render_bare_error(
        request, 500, _("Something went wrong on our side. Try again in a moment.")
    )


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return render_error(
        request, 403, _("That form has expired. Reload its page, and send it again.")
    )
