"""How a game came out."""

from collections.abc import Sequence

from games.engine.phrases import Phrase
from games.engine.values import Value

CHIPS_BY_WINNERS = {1: 5, 2: 2, 3: 1}


class Result(Value):
    """Everything but `winners` is by seat."""

    winners: tuple[int, ...]
    places: tuple[int, ...]
    scores: tuple[int, ...]
    chips: tuple[int, ...]
    statistics: tuple[dict[str, int], ...] = ()

    def fits(self, seats: int) -> bool:
        by_seat = (self.places, self.scores, self.chips, self.statistics or self.chips)
        return all(len(each) == seats for each in by_seat)


class Statistic(Value):
    """One of a result's counts, which a player's page adds up over their finished games."""

    key: str
    label: Phrase
    out_of: str | None = None
    """The key of the count that this is a share of."""


def chips_each(winners: int) -> int:
    """The league's prize for each of so many tied winners."""
    return CHIPS_BY_WINNERS.get(winners, 0)


def places_by(merits: Sequence[tuple[int, ...]]) -> tuple[int, ...]:
    """Greater merit comes first, and equals share a place: 1, 1, 3."""
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)
