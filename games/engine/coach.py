"""What a game's coach gives the site."""

from abc import ABC, abstractmethod
from random import Random
from typing import Any, Generic, TypeVar

from games.engine.values import Value

ViewT = TypeVar("ViewT", bound=Value)


class Coach(ABC, Generic[ViewT]):
    @abstractmethod
    def review(self, view: ViewT, random: Random) -> Any:
        """One seat's game so far, for the web half's `coach.html`.

        A finished game's view shows every hand. Judge each moment by what the seat knew then.
        """
