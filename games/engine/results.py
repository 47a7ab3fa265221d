"""How a game came out."""

from collections.abc import Iterable, Sequence

from pydantic import SerializerFunctionWrapHandler, model_serializer

from games.engine.phrases import Phrase
from games.engine.values import Json, Value

CHIPS_BY_WINNERS = {1: 5, 2: 2, 3: 1}


class Result(Value):
    """Everything but `winners` is by seat."""

    winners: tuple[int, ...]
    places: tuple[int, ...]
    scores: tuple[int, ...]
    chips: tuple[int, ...]
    statistics: tuple[dict[str, int], ...] = ()
    side: Phrase | None = None
    """The name of the side that won, if the winners won together."""
    is_entered: bool = False
    """Whether a host entered the chips in place of the prizes. The dealers' log then shows them."""

    @property
    def has_counts(self) -> bool:
        """Whether the scores say more than who won."""
        return any(
            score not in (0, int(seat in self.winners)) for seat, score in enumerate(self.scores)
        )

    @model_serializer(mode="wrap")
    def _leave_out_unused(self, write: SerializerFunctionWrapHandler) -> Json:
        """So a game that uses neither of the last two fields is stored as it always was."""
        written = write(self).items()
        return {key: value for key, value in written if value or key not in ("side", "is_entered")}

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


def side_wins(side: Phrase, winners: Iterable[int], seats: int) -> Result:
    """The side comes first and all others second. However large it is, each member is paid."""
    won = tuple(sorted({*winners}))
    prize = max(chips_each(len(won)), 1)
    return Result(
        winners=won,
        places=tuple(1 if seat in won else 2 for seat in range(seats)),
        scores=(0,) * seats,
        chips=tuple(prize * (seat in won) for seat in range(seats)),
        side=side,
    )


def places_by(merits: Sequence[tuple[int, ...]]) -> tuple[int, ...]:
    """Greater merit comes first, and equals share a place: 1, 1, 3."""
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)
