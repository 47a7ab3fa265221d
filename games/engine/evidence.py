"""What a game may give the site as evidence of collusion. `suspicion.py` weighs it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Generic, NamedTuple, TypeVar

from games.engine.phrases import Part, Phrase
from games.engine.values import Value

StateT = TypeVar("StateT", bound=Value)

Pair = tuple[int, int]
"""A player, and the other one whom they may be helping or be helped by."""


class Observation(NamedTuple):
    """One occasion on which a player did, or did not do, what a cheat would."""

    player: int
    other: int
    happened: bool
    chance: float
    """That an honest player would have done it. It is above 0 and below 1."""
    kind: str = ""
    """For the game's own `expect`."""


class Expectation(NamedTuple):
    chances: Sequence[float]
    """One for each of a pair's observations."""
    doubt: float = 0
    """How far all may be out together, as a standard deviation in the log odds of a point."""
    points: Sequence[int] = ()
    """For each observation 1 or, if it is more telling, 2. By default each is 1."""


class Count(NamedTuple):
    """How often it happened between a pair, and between the same player and everyone else."""

    times: int
    occasions: int
    expected: float
    times_elsewhere: int
    occasions_elsewhere: int


class Evidence(ABC, Generic[StateT]):
    is_two_sided: ClassVar[bool] = False
    """Whether it is also suspect that the thing happens too seldom."""

    @abstractmethod
    def observe(self, state: StateT) -> Iterable[Observation]:
        """Of one finished game, with seats for the players."""

    @abstractmethod
    def describe(self, player: Part, other: Part, count: Count) -> Phrase:
        """The count in plain words, for a dealer."""

    def expect(self, seen: Mapping[Pair, Sequence[Observation]]) -> Mapping[Pair, Expectation]:
        """Gets many games at once, by member, so it can allow for each one's skill and manner."""
        return {pair: Expectation([each.chance for each in own]) for pair, own in seen.items()}


def is_sound(observation: Observation, seats: int) -> bool:
    pair = {observation.player, observation.other}
    return len(pair) == 2 and pair <= {*range(seats)} and 0 < observation.chance < 1
