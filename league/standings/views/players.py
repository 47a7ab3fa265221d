"""A player's page, and the ledger rows behind their totals."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from django.db.models import Q, QuerySet, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.models import User
from games.moderation.models import HouseRules
from games.sql import read_moment
from games.tables import access
from games.tables.models import UNFINISHED, Status, Table
from games.tables.prizes import count_chips
from league.common.pagination import paginate
from league.standings import ledger, titles
from league.standings.careers import Seat, count_deadlines, list_careers, list_seats
from league.standings.models import MergedPlayer, Rating, Season
from league.standings.views.standings import read_scope


def player(request: HttpRequest, number: int) -> HttpResponse:
    member = get_object_or_404(User, gambler_number=number)
    seats, standing = list_seats(member, request.user), ledger.find_standing(member)
    finished = [each for each in seats if each.status == Status.FINISHED]
    current = [Table(id=each.table_id) for each in seats if each.status in UNFINISHED]
    page, ratings = paginate(request, finished), [*Rating.objects.filter(player=member)]
    # Each game that counts in the standings and has no table here was played elsewhere.
    counted = sum(each.ranked and not each.private for each in finished)
    context = {
        "member": member,
        "merged_into": MergedPlayer.member_for(member),
        "standing": standing,
        "games_elsewhere": max(standing.games - counted, 0) if standing else 0,
        # Play-offs give their season's title.
        "titles": [
            *_list_titles(member),
            *member.cups_won.filter(season=None).order_by("-ended_at"),
        ],
        "deadlines": count_deadlines(member),
        "careers": lambda: list_careers(finished, ratings),
        "careers_key": (finished, sorted((each.game, each.figure, each.games) for each in ratings)),
        "current": sorted(
            access.get_visible_tables(request.user, current),
            key=lambda sight: sight.table.created_at,
            reverse=True,
        ),
        "page": page,
        "history": lambda: [*_list_history(page)],
    }
    return render(request, "player.html", context)


def player_ledger(request: HttpRequest, number: int) -> HttpResponse:
    member, scope = get_object_or_404(User, gambler_number=number), read_scope(request)
    behind = {"games": scope.games_played(), "wins": scope.games_played().filter(won=True)}
    show = request.GET.get("show", "")
    rows = behind.get(show, scope.rows()).filter(player=member)
    seen = Q(table=None) | access.filter_by_visible_table(request.user)
    sums = rows.aggregate(all=Sum("chips", default=0), seen=Sum("chips", filter=seen, default=0))
    listed = rows.filter(seen).select_related("table", "booking__dealer", "reversal")
    page = paginate(request, listed.order_by("-played_at", "-pk"))
    context = {
        "member": member,
        "scope": scope,
        "show": show if show in behind else "",
        "page": page,
        "rows": [(row, titles.get_game_title(row.game)) for row in page],
        "total": sums["all"],
        # Of private games an outsider learns one sum: no game, day, place or count.
        "unlisted": sums["all"] - sums["seen"],
        "zone": HouseRules.current().zone,
    }
    return render(request, "standings/ledger.html", context)


def _list_titles(member: User) -> QuerySet[Season]:
    """With those won under a name that was merged into theirs."""
    old_names = MergedPlayer.objects.filter(member=member).values("placeholder")
    won = Season.objects.filter(Q(champions=member) | Q(champions__in=old_names))
    return won.distinct().order_by("-starts_on")


def _list_history(seats: Iterable[Seat]) -> Iterator[tuple[Seat, datetime | None, int, int]]:
    """Each with its end, the player's place and their chips."""
    for each in seats:
        if (result := each.result) and each.seat is not None:
            end = each.ended_at and read_moment(each.ended_at)
            yield each, end, result.places[each.seat], count_chips(each, result)[each.seat]
