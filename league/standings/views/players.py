"""A player's page, and the ledger rows behind their totals."""

from django.db.models import Count, Q, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.models import User
from games.moderation.models import HouseRules
from games.tables import access
from games.tables.models import UNFINISHED, Status
from games.tables.rendering.results import list_placings
from league.common.pagination import paginate
from league.standings import ledger, titles
from league.standings.careers import count_deadlines, list_careers
from league.standings.models import MergedPlayer
from league.standings.scope import ALL_TIME
from league.standings.views.standings import read_scope


def player(request: HttpRequest, number: int) -> HttpResponse:
    member = get_object_or_404(User, gambler_number=number)
    theirs = access.list_seated_at(member) & access.list_visible(request.user)
    page = paginate(request, theirs.filter(status=Status.FINISHED).order_by("-ended_at", "pk"))
    standing = ledger.find_standing(member)
    context = {
        "member": member,
        "merged_into": MergedPlayer.member_for(member),
        "standing": standing,
        "games_elsewhere": _count_games_elsewhere(member) if standing and standing.games else 0,
        "titles": member.titles.order_by("-starts_on"),
        "deadlines": count_deadlines(member),
        "careers": list_careers(member, request.user),
        "current": access.get_visible_tables(request.user, theirs.filter(status__in=UNFINISHED)),
        "page": page,
        "history": [
            (sight.table, placing)
            for sight in access.get_visible_tables(request.user, page)
            for placing in list_placings(sight)
            if placing.sitter.gambler_number == number
        ],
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


def _count_games_elsewhere(member: User) -> int:
    # Inside the count: as a filter, it has SQLite begin with every row that has no table.
    games = ALL_TIME.games_played().filter(player=member)
    count: int = games.aggregate(count=Count("pk", filter=Q(table=None)))["count"]
    return count
