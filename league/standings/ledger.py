"""Paying poker chips, and the standings that they make."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from operator import attrgetter

from django.db import transaction
from django.db.models import F, Max, Q, QuerySet

from accounts.models import User
from games.locking import lock_ledger
from games.tables.models import Occupancy, Table
from games.tables.prizes import count_chips
from league.standings import titles, totals
from league.standings.models import NO_REVERSAL, LedgerRow, Season, Total
from league.standings.scope import ALL_TIME, Scope

# Long work on the ledger, the seasons or the roll of members.
LANE = "ledger"
LINE_COLUMNS = (
    *("player", "player__gambler_number", "player__username"),
    *("chips", "games", "wins", "average_place", "form", "best"),
)
TIE_BREAKS = ("-wins", F("average_place").asc(nulls_last=True))
# Worse than any average place.
NO_PLACE = 1e9
# A prime. Multiplying the players' ids by a season's lot, modulo this, shuffles them.
LOTS = 1_000_003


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
    best: int | None = None
    rank: int = 0

    @property
    def score(self) -> int:
        """The chips that count for a season's title."""
        return self.chips if self.best is None else self.best

    @property
    def merit(self) -> tuple[int, int, float]:
        """The greater is ahead in the race for a title."""
        return self.score, self.wins, -(self.average_place or NO_PLACE)


@dataclass(frozen=True)
class Lines:
    """The most chips first. Equal chips share a rank."""

    scope: Scope

    def __iter__(self) -> Iterator[Line]:
        return iter(self[:])

    def __getitem__(self, window: slice) -> list[Line]:
        lines, skipped = _read_lines(self.totals()[window]), window.start or 0
        for index, line in enumerate(lines):
            if index == 0:
                line.rank = self.rank(line) if skipped else 1
            elif self._are_level(line, lines[index - 1]):
                line.rank = lines[index - 1].rank
            else:
                line.rank = 1 + skipped + index
        return lines

    def count(self) -> int:
        return self.scope.totals().count()

    def rank(self, line: Line) -> int:
        return 1 + self.scope.totals().filter(chips__gt=line.chips).count()

    def totals(self) -> QuerySet[Total]:
        return self.scope.totals().order_by("-chips", "player__gambler_number")

    def _are_level(self, one: Line, other: Line) -> bool:
        return one.chips == other.chips


class TitleRace(Lines):
    """By the chips that count, then wins, then average place. Only equals in all share a rank."""

    @property
    def column(self) -> str:
        return "best" if self.scope.season and self.scope.season.best_results else "chips"

    def rank(self, line: Line) -> int:
        placed_better = Q(average_place__lt=line.average_place or NO_PLACE)
        by_tie_break = Q(wins__gt=line.wins) | (Q(wins=line.wins) & placed_better)
        more, level = Q((f"{self.column}__gt", line.score)), Q((self.column, line.score))
        return 1 + self.scope.totals().filter(more | (level & by_tie_break)).count()

    def totals(self) -> QuerySet[Total]:
        season, totals = self.scope.season, self.scope.totals()
        if self.column == "best":
            totals = totals.filter(best__isnull=False)
        by_lot = [F("player") * season.lot % LOTS] if season and season.qualifiers else []
        return totals.order_by(f"-{self.column}", *TIE_BREAKS, *by_lot, "player__gambler_number")

    def _are_level(self, one: Line, other: Line) -> bool:
        return one.merit == other.merit


def write_rows(rows: Iterable[LedgerRow]) -> None:
    """The only way to write to the ledger, since the totals must be updated with it."""
    if new := [*rows]:
        with transaction.atomic(savepoint=False):
            lock_ledger()
            LedgerRow.objects.bulk_create(new, totals.BATCH)
            totals.update_totals(new)


def pay_out(
    table: Table, seated: Sequence[Occupancy], now: datetime, season: Season | None = None
) -> None:
    """Each seat's chips go to its last player. A bot is paid nothing.

    With a `season`, they count for no other, whatever the day of the deal.
    """
    result = table.result
    assert result is not None
    game, chips = titles.name_game(table), count_chips(table, result)
    write_rows(
        LedgerRow(
            player_id=occupancy.user_id,
            table=table,
            at=now,
            played_at=table.dealt_at or now,
            season=season,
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


def list_title_race(scope: Scope) -> TitleRace:
    return TitleRace(scope)


def find_leaders(scope: Scope, limit: int | None = None) -> list[Line]:
    """Who tops the table as things stand. It is shared if no tie-break parts them."""
    race = TitleRace(scope)
    column = race.column
    most = scope.totals().filter(Q((f"{column}__gt", 0))).order_by(f"-{column}").values(column)[:1]
    richest = _read_lines(race.totals().filter(Q((column, most)))[:limit])
    by_merit = groupby(richest, attrgetter("merit"))
    return next(([*equals] for _merit, equals in by_merit), [])


def sort_by_standing(players: Sequence[int], season: Season | None) -> list[int]:
    """Their ids, the leader first. Equals, and those with no line, keep the order given."""
    lines = _read_lines(Scope(season).totals().filter(player__in=players))
    merits = {line.pk: line.merit for line in lines}
    return sorted(players, key=lambda player: merits.get(player, (0, 0, -NO_PLACE)), reverse=True)


def find_standing(player: User, scope: Scope = ALL_TIME) -> Line | None:
    for own in _read_lines(scope.totals().filter(player=player)):
        own.rank = list_standings(scope).rank(own)
        return own
    return None


def _read_lines(totals: QuerySet[Total]) -> list[Line]:
    """Without ranks, for which the database would read every line."""
    return [Line(*columns) for columns in totals.values_list(*LINE_COLUMNS)]
