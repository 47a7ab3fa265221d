"""Paying poker chips, and the standings that they make."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.db import transaction
from django.db.models import F, Max, QuerySet

from accounts.models import User
from games.locking import lock_ledger
from games.tables.models import Occupancy, Table
from games.tables.prizes import count_chips
from league.standings import titles, totals
from league.standings.models import NO_REVERSAL, LedgerRow, Total
from league.standings.scope import ALL_TIME, Scope

# Long work on the ledger, the seasons or the roll of members.
LANE = "ledger"
LINE_COLUMNS = (
    *("player", "player__gambler_number", "player__username"),
    *("chips", "games", "wins", "average_place", "form"),
)
TIE_BREAKS = ("-wins", F("average_place").asc(nulls_last=True))


@dataclass(slots=True)
class Line:
    """A member in the standings."""

    pk: int
    gambler_number: int
    username: str
    chips: int
    games: int
    wins: int
    average_place: float | None
    form: list[tuple[int, bool]]
    rank: int = 0


@dataclass(frozen=True)
class Lines:
    """The most chips first. Equal chips share a rank."""

    scope: Scope
    tie_breaks: tuple[Any, ...] = ()
    champions: int = 0
    """How many won the title, if it is decided. Rank 1 is theirs alone."""

    def __iter__(self) -> Iterator[Line]:
        return iter(self[:])

    def __getitem__(self, window: slice) -> list[Line]:
        lines, skipped = _read_lines(self.totals()[window]), window.start or 0
        for index, line in enumerate(lines):
            if index == 0:
                line.rank = self.rank_with(line.chips) if skipped else 1
            elif line.chips == lines[index - 1].chips:
                line.rank = lines[index - 1].rank
            else:
                line.rank = 1 + skipped + index
        for line in lines[max(self.champions - skipped, 0) :]:
            line.rank = max(line.rank, self.champions + 1)
        return lines

    def count(self) -> int:
        return self.scope.totals().count()

    def rank_with(self, chips: int) -> int:
        return 1 + self.scope.totals().filter(chips__gt=chips).count()

    def totals(self) -> QuerySet[Total]:
        return self.scope.totals().order_by("-chips", *self.tie_breaks, "player__gambler_number")


def write_rows(rows: Iterable[LedgerRow]) -> None:
    """The only way to write to the ledger, since the totals must be updated with it."""
    if new := [*rows]:
        with transaction.atomic(savepoint=False):
            lock_ledger()
            LedgerRow.objects.bulk_create(new, totals.BATCH)
            totals.update_totals(new)


def pay_out(table: Table, seated: Sequence[Occupancy], now: datetime) -> None:
    """Each seat's chips go to its last player. A bot is paid nothing."""
    result = table.result
    assert result is not None
    game, chips = titles.name_game(table), count_chips(table, result)
    write_rows(
        LedgerRow(
            player_id=occupancy.user_id,
            table=table,
            at=now,
            played_at=table.dealt_at or now,
            game=game,
            chips=chips[occupancy.seat],
            place=result.places[occupancy.seat],
            won=occupancy.seat in result.winners,
        )
        for occupancy in seated
        if occupancy.seat is not None and not occupancy.bot_level
    )


def reverse_rows(rows: QuerySet[LedgerRow], reason: str, now: datetime) -> None:
    """Takes back each row that still stands, as of the day and season that it counted for."""
    write_rows(build_reversal(row, reason, now) for row in rows.filter(NO_REVERSAL, reversal=None))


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


def find_last_row() -> int:
    """Writers hold the ledger's lock, so no row with a lower id can still be uncommitted."""
    last: int = LedgerRow.objects.aggregate(last=Max("pk", default=0))["last"]
    return last


def list_standings(scope: Scope = ALL_TIME) -> Lines:
    return Lines(scope)


def list_title_race(scope: Scope) -> Lines:
    """The standings, with equal chips in the order of a season's tie-breaks."""
    champions = scope.season.champions.count() if scope.season and scope.is_final else 0
    return Lines(scope, TIE_BREAKS, champions)


def find_leaders(scope: Scope, limit: int | None = None) -> list[Line]:
    """Who has the title as things stand. It is shared if no tie-break parts them."""
    most = scope.totals().filter(chips__gt=0).order_by("-chips").values("chips")[:1]
    richest = _read_lines(Lines(scope, TIE_BREAKS).totals().filter(chips=most)[:limit])
    by_merit = groupby(richest, attrgetter("wins", "average_place"))
    return next(([*equals] for _merit, equals in by_merit), [])


def find_standing(player: User, scope: Scope = ALL_TIME) -> Line | None:
    for own in _read_lines(scope.totals().filter(player=player)):
        own.rank = list_standings(scope).rank_with(own.chips)
        return own
    return None


def _read_lines(totals: QuerySet[Total]) -> list[Line]:
    """Without ranks, for which the database would read every line."""
    return [Line(*columns) for columns in totals.values_list(*LINE_COLUMNS)]
