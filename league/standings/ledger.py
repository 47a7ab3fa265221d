"""Paying poker chips, and adding them up."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.db.models import Avg, Count, F, Q, QuerySet, Sum, Window
from django.db.models.functions import Rank, RowNumber

from accounts.models import User
from games.tables.models import Occupancy, Table
from league.standings.models import LedgerRow
from league.standings.scope import ALL_TIME, PUBLIC, Scope

RECENT_GAMES = 5


def pay_out(table: Table, seated: Sequence[Occupancy], now: datetime) -> None:
    """Each seat's chips go to its last player. A bot is paid nothing."""
    result = table.result
    assert result is not None
    LedgerRow.objects.bulk_create(
        LedgerRow(
            player_id=place.user_id,
            table=table,
            at=now,
            played_at=table.dealt_at or now,
            game=table.game,
            chips=result.chips[place.seat],
            place=result.places[place.seat],
            won=place.seat in result.winners,
        )
        for place in seated
        if place.seat is not None and not place.bot_level
    )


def reverse(rows: QuerySet[LedgerRow], reason: str, now: datetime) -> None:
    """Takes back each row that still stands, as of the day and season that it counted for."""
    LedgerRow.objects.bulk_create(
        LedgerRow(
            player_id=row.player_id,
            kind=LedgerRow.Kind.REVERSAL,
            table_id=row.table_id,
            booking_id=row.booking_id,
            at=now,
            played_at=row.played_at,
            season_id=row.season_id,
            game=row.game,
            chips=-row.chips,
            reason=reason,
            reverses=row,
        )
        for row in rows.filter(reverses=None, reversal=None)
    )


def standings(scope: Scope = ALL_TIME) -> QuerySet[Any]:
    """Members with `chips`, `games`, `wins`, `average_place` and a `rank` that equals share."""
    rank = Window(Rank(), order_by=F("chips").desc())
    ranked: QuerySet[Any] = _totals(scope).annotate(rank=rank)
    return ranked.order_by("-chips", "gambler_number")


def title_race(scope: Scope) -> QuerySet[Any]:
    """The standings, with equal chips in the order of a season's tie-breaks."""
    best_place = F("average_place").asc(nulls_last=True)
    return standings(scope).order_by("-chips", "-wins", best_place, "gambler_number")


def leaders(scope: Scope) -> list[Any]:
    """Who has the title as things stand. It is shared if no tie-break parts them."""
    by_merit = groupby(title_race(scope), attrgetter("chips", "wins", "average_place"))
    best = next(([*equals] for _merit, equals in by_merit), [])
    return [line for line in best if line.chips > 0]


def standing_of(player: User, scope: Scope = ALL_TIME) -> Any | None:
    own = _totals(scope).filter(pk=player.pk).first()
    if own:
        own.rank = 1 + _totals(scope).filter(chips__gt=own.chips).count()
    return own


def recent_form(scope: Scope, players: Iterable[User]) -> dict[int, list[LedgerRow]]:
    """By player's id, their last few games, the latest last."""
    age = Window(RowNumber(), partition_by="player", order_by=["-played_at", "-pk"])
    theirs = scope.games_played().filter(player__in=[player.pk for player in players])
    form: dict[int, list[LedgerRow]] = defaultdict(list)
    for row in theirs.annotate(age=age).filter(age__lte=RECENT_GAMES).order_by("played_at", "pk"):
        form[row.player_id].append(row)
    return form


def _totals(scope: Scope) -> QuerySet[Any]:
    # A private game pays chips like any other, but it is in nobody's count of games.
    public = Q(ledger__table=None) | Q(ledger__table__private=False)
    played = public & Q(ledger__place__isnull=False)
    # Nor does it put anyone on the list, unless they have chips from it.
    paid = ~Q(chips=0)
    if not scope.is_final:
        played &= Q(ledger__reversal=None)
        paid &= Q(reverses=None, reversal=None)
    return User.objects.filter(ledger__in=scope.rows().filter(PUBLIC | paid)).annotate(
        chips=Sum("ledger__chips"),
        games=Count("ledger", filter=played),
        wins=Count("ledger", filter=played & Q(ledger__won=True)),
        average_place=Avg("ledger__place", filter=played),
    )
