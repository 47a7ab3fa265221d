"""Adding up ledger rows. A migration calls this too, so it names no model."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import tzinfo
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.db.models import Q, QuerySet

from league.standings import days

RECENT_GAMES = 5
COLUMNS = ("player", "game", "chips", "place", "won", "table__private", "reverses", "reversal")


@dataclass
class _Sum:
    chips: int = 0
    results: int = 0
    played: list[tuple[int, bool]] = field(default_factory=list)

    def as_fields(self) -> dict[str, Any]:
        games = len(self.played)
        return {
            "chips": self.chips,
            "results": self.results,
            "games": games,
            "wins": sum(won for _place, won in self.played),
            "average_place": sum(place for place, _won in self.played) / games if games else None,
            "form": self.played[-RECENT_GAMES:],
        }


def counting_for(season: Any, zone: tzinfo) -> Q:
    """The rows of a season that is still open."""
    its_days = days.span(season.starts_on, season.ends_on, zone)
    rows = Q(season=season) | Q(season=None, played_at__range=its_days)
    return rows if season.counts_all_ranked else rows & (Q(table=None) | Q(table__by_dealer=True))


def totals_of(rows: QuerySet[Any], *, is_final: bool) -> Iterator[dict[str, Any]]:
    """The fields of each player's `Total`: for all games, and for each that they played in public.

    A final table holds the rows that stood when it closed, whatever was reversed later.
    """
    in_order = rows.order_by("player", "played_at", "pk").values_list(*COLUMNS, named=True)
    for player, own in groupby(in_order.iterator(), attrgetter("player")):
        sums: dict[str, _Sum] = defaultdict(_Sum)
        for row in own:
            stands = is_final or not (row.reverses or row.reversal)
            if row.table__private:
                # It pays chips, but is in no count, and lists only those who have chips from it.
                if stands and row.chips:
                    sums[""].chips += row.chips
                continue
            for total in (sums[game] for game in {"", row.game}):
                total.chips += row.chips
                total.results += stands
                if stands and row.place is not None:
                    total.played.append((row.place, row.won))
        for game in sorted(sums):
            yield {"player_id": player, "game": game, **sums[game].as_fields()}
