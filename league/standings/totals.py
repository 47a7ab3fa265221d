"""Each player's totals, so that no page adds up the ledger. They are recounted, never adjusted."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from heapq import nlargest
from itertools import groupby, islice
from operator import attrgetter
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.locking import lock_ledger
from games.moderation.models import HouseRules
from league.standings.models import KnownGame, LedgerRow, Season, Total
from league.standings.scope import Scope

RECENT_GAMES = 5
COLUMNS = (
    *("player", "game", "kind", "chips", "place", "won"),
    *("table__private", "reverses", "reversal"),
)
BATCH = 2000


@dataclass
class _Sum:
    chips: int = 0
    best: int | None = None
    results: int = 0
    played: list[tuple[int, bool]] = field(default_factory=list)

    def as_fields(self) -> dict[str, Any]:
        games = len(self.played)
        return {
            "chips": self.chips,
            "best": self.best,
            "results": self.results,
            "games": games,
            "wins": sum(won for _place, won in self.played),
            "average_place": sum(place for place, _won in self.played) / games if games else None,
            "form": self.played[-RECENT_GAMES:],
        }


def add_up_rows(rows: QuerySet[Any], *, is_final: bool, best: int = 0) -> Iterator[dict[str, Any]]:
    """The fields of each player's `Total`: for all games, and for each that they played in public.

    A final table holds the rows that stood when it closed, whatever was reversed later.
    With `best`, so many results count for the title, and every correction.
    """
    in_order = rows.order_by("player", "played_at", "pk").values_list(*COLUMNS, named=True)
    for player, own in groupby(in_order.iterator(), attrgetter("player")):
        sums: dict[str, _Sum] = defaultdict(_Sum)
        results, corrections = [], 0
        for row in own:
            stands = is_final or not (row.reverses or row.reversal)
            if row.table__private:
                # A private game adds only to the chips for all games, and 0 chips make no line.
                if stands and row.chips:
                    sums[""].chips += row.chips
                continue
            if stands and row.kind == LedgerRow.Kind.CORRECTION:
                corrections += row.chips
            elif stands:
                results.append(row.chips)
            for total in (sums[game] for game in {"", row.game}):
                total.chips += row.chips
                total.results += stands
                if stands and row.place is not None:
                    total.played.append((row.place, row.won))
        if best and sums:
            sums[""].best = sum(nlargest(best, results)) + corrections
        for game in sorted(sums):
            yield {"player_id": player, "game": game, **sums[game].as_fields()}


def update_totals(rows: Sequence[LedgerRow]) -> None:
    """After new rows: their players' totals, for all time and for the seasons that they touch."""
    zone = HouseRules.current().zone
    dated = [(row, timezone.localdate(row.played_at, zone)) for row in rows]
    days = [day for _row, day in dated]
    named = Q(pk__in={row.season_id for row in rows})
    spanned = Q(starts_on__lte=max(days), ends_on__gte=min(days))
    recount_totals(None, {row.player_id for row in rows})
    for season in Season.objects.filter(named | spanned, closed_at=None).order_by("pk"):
        if players := {row.player_id for row, day in dated if _may_count(row, day, season)}:
            recount_totals(season, players)
    if reversed_games := {row.game for row in rows if row.reverses_id and row.game}:
        _forget_unplayed(KnownGame.objects.filter(name__in=reversed_games))


@transaction.atomic
def rebuild_totals() -> None:
    """Every total, from the ledger alone."""
    lock_ledger()
    for season in [None, *Season.objects.order_by("pk")]:
        recount_totals(season)
    _forget_unplayed(KnownGame.objects.all())


def recount_totals(season: Season | None, players: Collection[int] | None = None) -> None:
    """One season's totals or all time's, of these players or of all. Lock the ledger first."""
    scope = Scope(season)
    whose = Q() if players is None else Q(player__in=players)
    Total.objects.filter(whose, season=scope.slug).delete()
    best = season.best_results if season else 0
    counted = add_up_rows(scope.rows().filter(whose), is_final=scope.is_final, best=best)
    # A player whose every row was reversed has no line.
    counted = (fields for fields in counted if fields["results"] or fields["chips"])
    games: set[str] = set()
    while batch := [Total(season=scope.slug, **fields) for fields in islice(counted, BATCH)]:
        Total.objects.bulk_create(batch)
        games |= {total.game for total in batch if total.game}
    if season is None:
        KnownGame.objects.bulk_create(map(KnownGame, sorted(games)), ignore_conflicts=True)


def _may_count(row: LedgerRow, day: date, season: Season) -> bool:
    return (
        row.season_id == season.pk if row.season_id else season.starts_on <= day <= season.ends_on
    )


def _forget_unplayed(games: QuerySet[KnownGame]) -> None:
    games.filter(~Exists(Total.objects.filter(game=OuterRef("name")))).delete()
