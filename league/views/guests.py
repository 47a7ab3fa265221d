"""A visitor's practice game. They are a guest at its table, and a visitor everywhere else."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from allauth.account.adapter import get_adapter
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts import guests
from games.engine.ruleset import AnyRuleset
from games.exceptions import RateLimited
from games.tables import access, plugins
from games.tables.actions import practice
from games.tables.models import IN_PLAY, Table, could_be_code
from league.common import rates

# For one address. A whole club may share one room's network.
MAX_GAMES_AN_HOUR = 30


def try_game(request: HttpRequest, game: str) -> HttpResponse:
    ruleset = plugins.list_practisable().get(game)
    if ruleset is None:
        raise Http404
    if request.method != "POST" or request.user.is_authenticated:
        return redirect("home")
    return redirect(_begin_as_guest(request, ruleset))


def _begin_as_guest(request: HttpRequest, ruleset: AnyRuleset) -> Table:
    """Gives the guest's unfinished table of this game, if they have one."""
    guest = guests.get_guest(request)
    tables = access.list_seated_at(guest) if guest else Table.objects.none()
    if table := tables.filter(game=ruleset.slug, status__in=IN_PLAY).first():
        return table
    address = get_adapter().get_client_ip(request)
    if not rates.is_within(f"guest {address}", MAX_GAMES_AN_HOUR, timedelta(hours=1)):
        raise RateLimited(
            _("Many games were begun from your network this hour. Sign up, or try again later.")
        )
    with transaction.atomic():
        guest = guest or guests.create_guest(request)
        if guest is None:
            raise RateLimited(
                _("There is no room for another guest just now. Sign up, or try again later."),
                "no_room_for_guests",
            )
        return practice.begin_practice(guest, ruleset)


class GuestMiddleware:
    """Lets a guest act at their own tables. On any other page they stay signed out."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        return self.get_response(request)

    def process_view(
        self, request: HttpRequest, view: object, _arguments: object, route: dict[str, Any]
    ) -> None:
        table_id = route.get("table_id", "")
        if not (request.path_info.startswith("/tables/") and could_be_code(table_id)):
            return
        if getattr(view, "sessionless", False) or request.user.is_authenticated:
            return
        guest = guests.get_guest(request)
        if guest and access.list_seated_at(guest).filter(pk=table_id).exists():
            request.user = guest
