"""The standings, the seasons and their results."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.db.models import QuerySet, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from accounts.models import User
from games.moderation.models import HouseRules
from games.moderation.work import list_under_way
from league.common.pagination import PAGE_SIZE, paginate
from league.standings import ledger, race, scope, seasons, titles
from league.standings.ledger import Line, Lines
from league.standings.models import LedgerRow, Season
from league.standings.scope import PUBLIC, Scope

MAX_GAMES = 20
# A page costs more the deeper it lies.
MAX_RESULTS = 10_000


def read_scope(request: HttpRequest) -> Scope:
    return Scope.named(request.GET.get("season"), request.GET.get("game"))


def list_lines(scope: Scope) -> Lines:
    return ledger.list_title_race(scope) if _has_a_title(scope) else ledger.list_standings(scope)


def list_results(scope: Scope) -> QuerySet[LedgerRow]:
    """The latest game first, and each game's rows together."""
    rows = scope.standing_rows().filter(PUBLIC).select_related("player", "table")
    return rows.order_by("-played_at", "table", "booking", "kind", "game", "place", "pk")


def standings(request: HttpRequest) -> HttpResponse:
    scope = read_scope(request)
    page = paginate(request, list_lines(scope))
    lines = [*page]
    games = [
        (replace(scope, game=game), title) for game, title in titles.list_known_games().items()
    ]
    zone = HouseRules.current().zone
    shown = scope.season or seasons.find_latest_season(timezone.localdate(timezone=zone))
    context: dict[str, Any] = {
        "scope": scope,
        "all_time": replace(scope, season=None),
        "a_season": shown and replace(scope, season=shown),
        "all_games": replace(scope, game=""),
        "games": games[:MAX_GAMES],
        "page": page,
        "lines": lines,
        "work": list_under_way().filter(lane=ledger.LANE).first(),
        **_describe_title(scope, page.start_index(), lines),
        "filters": scope.query and f"{scope.query}&",
        "own_number": next(
            (line.gambler_number for line in lines if line.pk == request.user.pk), None
        ),
    }
    if page.number == 1:
        runners = _list_runners(request, lines)
        context["race"] = lambda: race.build_race(scope, runners)
        context["race_key"] = race.make_key(scope, runners), zone
    return render(request, "standings.html", context)


def all_seasons(request: HttpRequest) -> HttpResponse:
    page = paginate(request, Season.objects.order_by("-starts_on").prefetch_related("champions"))
    return render(request, "standings/seasons.html", {"page": page, "today": scope.get_today()})


def results(request: HttpRequest) -> HttpResponse:
    scope = read_scope(request)
    count = scope.totals().aggregate(count=Sum("results", default=0))["count"]
    page = paginate(request, list_results(scope), min(count, MAX_RESULTS))
    context = {
        "scope": scope,
        "page": page,
        "is_cut": count > MAX_RESULTS and not page.has_next(),
        "rows": [(row, titles.get_game_title(row.game)) for row in page],
        "zone": HouseRules.current().zone,
    }
    return render(request, "standings/results.html", context)


def _has_a_title(scope: Scope) -> bool:
    return scope.season is not None and not scope.game


def _describe_title(scope: Scope, first: int, lines: list[Line]) -> dict[str, Any]:
    """`first` is the position of the page's first line."""
    season = scope.season
    if season is None or scope.game:
        return {}
    leaders: Sequence[Line | User]
    if scope.is_final:
        leaders = [*season.champions.order_by("gambler_number")[:PAGE_SIZE]]
    elif first == 1:
        leaders = [line for line in lines if line.rank == 1 and line.score > 0]
    else:
        leaders = ledger.find_leaders(scope, PAGE_SIZE)
    return {
        "has_title": True,
        "leaders": leaders,
        "best": season.best_results,
        "qualifiers": season.qualifiers,
        # How many of this page's lines are above the qualifying line.
        "cut": season.qualifiers and season.qualifiers - first + 1,
    }


def _list_runners(request: HttpRequest, lines: list[Any]) -> list[Any]:
    """The first few, and the viewer."""
    first, rest = lines[: race.MAX_RUNNERS], lines[race.MAX_RUNNERS :]
    return first + [line for line in rest if line.pk == request.user.pk]
