"""What a game gives so that spectators can play along. It is an optional part of a web half.

The site keeps each spectator's answers by their question's key, and shows them to nobody else
until `list_reveals` gives that key's solution.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.http import QueryDict

from games.engine.phrases import Part, Phrase
from games.tables.sight import VisibleTable

if TYPE_CHECKING:
    from games.tables.web_half import Scene

MAX_LENGTH = 64
"""Of a question's key, and of an answer."""

Answers = Mapping[str, str]
"""One spectator's, by the question's key."""


@dataclass(frozen=True)
class Solution:
    key: str
    subject: Part
    """What the question was about, such as a player."""
    answer: str
    seat: int | None = None
    """In that seat's beat of the reveal, a spectator is shown their own answer."""


@dataclass(frozen=True)
class Reveal:
    title: Phrase
    """The moment that has the same title tells how the crowd did."""
    solutions: Sequence[Solution]


class PlayAlong(ABC):
    """Each method must work from `sight.view` as a spectator has it."""

    scoring: Phrase
    """How `score` works, for the list of best readers."""

    @abstractmethod
    def list_questions(self, sight: VisibleTable) -> Mapping[str, Collection[str]]:
        """By key, those that are open now, each with the answers that it takes."""

    @abstractmethod
    def add_controls(
        self, sight: VisibleTable, scene: "Scene", answers: Answers, typed: QueryDict
    ) -> "Scene":
        """The scene with a form that posts to the route "play-along", as a `seats_form` does."""

    @abstractmethod
    def read_answers(self, sight: VisibleTable, form: QueryDict) -> Answers:
        """Those in a posted form. A blank one is withdrawn. Raises IllegalMove if incomplete."""

    @abstractmethod
    def list_reveals(self, sight: VisibleTable) -> Sequence[Reveal]:
        """What everyone now knows, oldest first."""

    @abstractmethod
    def score(self, sight: VisibleTable, answers: Answers) -> float | None:
        """For a finished game: at most 1, at least -1, and 0 for chance. None does not count."""

    def word_answer(self, answer: str) -> Part:
        return answer
