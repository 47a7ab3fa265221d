"""The page that a newcomer was on their way to, such as a table that they were invited to."""

from allauth.account.utils import get_next_redirect_url
from django.http import HttpRequest
from django.utils.http import urlencode

SESSION_KEY = "destination"


def remember_destination(request: HttpRequest) -> None:
    """Keeps the page for a visitor who must first get an invitation and then return."""
    if url := get_next_redirect_url(request):
        request.session[SESSION_KEY] = url


def get_destination(request: HttpRequest) -> str | None:
    remembered = None if request.user.is_authenticated else request.session.get(SESSION_KEY)
    url: str | None = get_next_redirect_url(request) or remembered
    return url


def add_destination(request: HttpRequest, path: str) -> str:
    url = get_destination(request)
    return f"{path}?{urlencode({'next': url})}" if url else path
