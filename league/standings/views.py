"""The standings, the seasons and their results."""

from dataclasses import replace
from typing import Any

from django.db.models import QuerySet, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.desk.models import HouseRules
from league.pages.paging import page_of
from league.standings import days, ledger, race, seasons, titles
from league.standings.lines import Lines
from league.standings.models import LedgerRow, Season
from league.standings.scope import PUBLIC, Scope

MOST_GAMES = 20


def scope_of(request: HttpRequest) -> Scope:
    return Scope.named(request.GET.get("season"), request.GET.get("game"))


def lines_of(scope: Scope) -> Lines:
    return ledger.title_race(scope) if _has_a_title(scope) else ledger.standings(scope)


def results_in(scope: Scope) -> QuerySet[LedgerRow]:
    """The latest game first, and each game's rows together."""
    rows = scope.standing_rows().filter(PUBLIC).select_related("player", "table")
    return rows.order_by("-played_at", "table", "booking", "kind", "game", "place", "pk")


def standings(request: HttpRequest) -> HttpResponse:
    scope = scope_of(request)
    page = page_of(request, lines_of(scope))
    lines = [*page]
    games = [(replace(scope, game=game), title) for game, title in titles.known_games().items()]
    shown = scope.season or seasons.latest()
    context = {
        "scope": scope,
        "all_time": replace(scope, season=None),
        "a_season": shown and replace(scope, season=shown),
        "all_games": replace(scope, game=""),
        "games": games[:MOST_GAMES],
        "page": page,
        "lines": lines,
        "leaders": _leaders(scope),
        "race": race.race_of(scope, _runners(request, lines)) if page.number == 1 else None,
    }
    return render(request, "standings.html", context)


def all_seasons(request: HttpRequest) -> HttpResponse:
    page = page_of(request, Season.objects.order_by("-starts_on").prefetch_related("champions"))
    return render(request, "standings/seasons.html", {"page": page, "today": days.today()})


def results(request: HttpRequest) -> HttpResponse:
    scope = scope_of(request)
    count = scope.totals().aggregate(count=Sum("results", default=0))["count"]
    page = page_of(request, results_in(scope), count)
    context = {
        "scope": scope,
        "page": page,
        "rows": [(row, titles.title_of(row.game)) for row in page],
        "zone": HouseRules.current().zone,
    }
    return render(request, "standings/results.html", context)


def _has_a_title(scope: Scope) -> bool:
    return scope.season is not None and not scope.game


def _leaders(scope: Scope) -> list[Any]:
    return ledger.leaders(scope) if _has_a_title(scope) else []


def _runners(request: HttpRequest, lines: list[Any]) -> list[Any]:
    """The first few, and the viewer."""
    first, rest = lines[: race.MOST_RUNNERS], lines[race.MOST_RUNNERS :]
    return first + [line for line in rest if line.pk == request.user.pk]
