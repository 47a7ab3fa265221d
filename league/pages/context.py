from typing import Any

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from games.tables import access


def waiting(request: HttpRequest) -> dict[str, Any]:
    """The tables that wait for the member, for every page's title and header."""

    def tables() -> list[Any]:
        return [*access.waiting_for(request.user)] if request.user.is_authenticated else []

    return {"waiting": SimpleLazyObject(tables)}
