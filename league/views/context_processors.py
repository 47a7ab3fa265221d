from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts import providers
from games.tables import access


def add_waiting_tables(request: HttpRequest) -> dict[str, Any]:
    """The tables that wait for the member, for every page's title and header."""
    return {"waiting": SimpleLazyObject(lambda: access.list_waiting_for(request.user))}


def add_providers(request: HttpRequest) -> dict[str, Any]:
    """Discord and Google, for each page that lets someone in."""
    return {"providers": providers.list_offered}


def add_sends_mail(request: HttpRequest) -> dict[str, Any]:
    """Whether the site sends mail, so that no page promises one that cannot come."""
    return {"sends_mail": settings.SENDS_MAIL}
