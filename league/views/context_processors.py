from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts import providers
from games.identity.current import get_identity
from games.tables import access
from league.home.founding import find_next_step


def add_waiting_tables(request: HttpRequest) -> dict[str, Any]:
    """The tables that wait for the member, for every page's title and header."""
    return {"waiting": SimpleLazyObject(lambda: access.list_waiting_for(request.user))}


def add_providers(request: HttpRequest) -> dict[str, Any]:
    """Discord and Google, for each page that lets someone in."""
    return {"providers": providers.list_offered}


def add_sends_mail(request: HttpRequest) -> dict[str, Any]:
    """Whether the site sends mail, so that no page promises one that cannot come."""
    return {"sends_mail": settings.SENDS_MAIL}


def add_identity(request: HttpRequest) -> dict[str, Any]:
    """`next_step` is a function, so only a page that shows it pays for it."""
    return {"identity": get_identity(), "next_step": find_next_step}
