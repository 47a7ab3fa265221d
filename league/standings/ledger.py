"""Paying poker chips, and the standings that they make."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet

from accounts.models import User
from games.tables.models import Occupancy, Table
from league.standings import totals
from league.standings.lines import Lines
from league.standings.models import NO_REVERSAL, LedgerRow
from league.standings.scope import ALL_TIME, Scope

TIE_BREAKS = ("-wins", F("average_place").asc(nulls_last=True))


def write(rows: Iterable[LedgerRow]) -> None:
    """The only way into the ledger, since the totals must follow."""
    if new := [*rows]:
        with transaction.atomic(savepoint=False):
            rules = totals.take_turn()
            LedgerRow.objects.bulk_create(new, totals.BATCH)
            totals.follow(new, rules)


def pay_out(table: Table, seated: Sequence[Occupancy], now: datetime) -> None:
    """Each seat's chips go to its last player. A bot is paid nothing."""
    result = table.result
    assert result is not None
    write(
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
    write(build_reversal(row, reason, now) for row in rows.filter(NO_REVERSAL, reversal=None))


def build_reversal(row: LedgerRow, reason: str, now: datetime) -> LedgerRow:
    return LedgerRow(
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


def standings(scope: Scope = ALL_TIME) -> Lines:
    return Lines(scope)


def title_race(scope: Scope) -> Lines:
    """The standings, with equal chips in the order of a season's tie-breaks."""
    champions = scope.season.champions.count() if scope.season and scope.is_final else 0
    return Lines(scope, TIE_BREAKS, champions)


def leaders(scope: Scope) -> list[Any]:
    """Who has the title as things stand. It is shared if no tie-break parts them."""
    most = scope.totals().filter(chips__gt=0).order_by("-chips").values("chips")[:1]
    richest = Lines(scope, TIE_BREAKS).members().filter(chips=most)
    by_merit = groupby(richest, attrgetter("wins", "average_place"))
    return next(([*equals] for _merit, equals in by_merit), [])


def standing_of(player: User, scope: Scope = ALL_TIME) -> Any | None:
    lines = standings(scope)
    own = lines.members().filter(pk=player.pk).first()
    if own:
        own.rank = lines.rank_with(own.chips)
    return own
