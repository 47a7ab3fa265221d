"""Players that are programs. They get a seat's view and a generator of their own, and no more."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from games.engine.values import Value

ViewT = TypeVar("ViewT", bound=Value)
MoveT = TypeVar("MoveT", bound=Value)


class Bot(ABC, Generic[ViewT, MoveT]):
    """It remembers nothing between moves, so it can take over any seat at any moment."""

    interjects: ClassVar[bool] = False
    """Whether to ask for an `interjection` after every step."""

    @abstractmethod
    def move(self, view: ViewT, random: Random) -> MoveT | None:
        """Asked for as long as its seat has something to do."""

    def interjection(self, view: ViewT, random: Random) -> MoveT | None:
        """A move that waits for no turn, such as a guess. These go before any `move`."""
        return None


AnyBot = Bot[Any, Any]


@dataclass(frozen=True)
class RandomBot(Bot[ViewT, MoveT]):
    random_move: Callable[[ViewT, Random], MoveT | None]

    def move(self, view: ViewT, random: Random) -> MoveT | None:
        return self.random_move(view, random)


@dataclass(frozen=True)
class Trial:
    """A game's own measure of a bot that plays alone. The arena reports its mean."""

    title: str
    run: Callable[[AnyBot, Random], float]
