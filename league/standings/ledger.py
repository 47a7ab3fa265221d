"""Paying poker chips, and adding them up."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db.models import Count, F, Q, QuerySet, Sum, Window
from django.db.models.functions import Rank

from accounts.models import User
from games.tables.models import Occupancy, Table
from league.standings.models import LedgerRow


def pay_out(table: Table, seated: Sequence[Occupancy], now: datetime) -> None:
    """Each seat's chips go to its last player."""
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
        if place.seat is not None
    )


def reverse(rows: QuerySet[LedgerRow], reason: str, now: datetime) -> None:
    """Takes back each row that still stands, as of the day and season that it counted for."""
    LedgerRow.objects.bulk_create(
        LedgerRow(
            player_id=row.player_id,
            kind=LedgerRow.Kind.REVERSAL,
            table_id=row.table_id,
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


def standings() -> QuerySet[Any]:
    """Everyone who has finished a ranked game, with `chips` and a `rank` that equals share."""
    ranked: QuerySet[Any] = _totals().annotate(rank=Window(Rank(), order_by=F("chips").desc()))
    return ranked.order_by("-chips", "gambler_number")


def standing_of(player: User) -> Any | None:
    own = _totals().filter(pk=player.pk).first()
    if own:
        own.rank = 1 + _totals().filter(chips__gt=own.chips).count()
    return own


def _totals() -> QuerySet[Any]:
    # A private game pays chips like any other, but it is in nobody's count of games.
    public = Q(ledger__table__private=False)
    return User.objects.filter(ledger__isnull=False).annotate(
        chips=Sum("ledger__chips"),
        games=Count("ledger", filter=public),
        wins=Count("ledger", filter=public & Q(ledger__won=True)),
    )
