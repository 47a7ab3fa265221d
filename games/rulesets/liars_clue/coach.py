"""One seat's game, answer by answer, judged by what that seat could know at the time."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from random import Random

from games.engine.coach import Coach
from games.rulesets.liars_clue.cards import Hand
from games.rulesets.liars_clue.doubt import Option, Suspect, doubt, options
from games.rulesets.liars_clue.hand_sets import fitting
from games.rulesets.liars_clue.moves import Ask
from games.rulesets.liars_clue.state import Answered
from games.rulesets.liars_clue.view import View
from games.rulesets.liars_clue.worlds import HIDDEN, Worlds


@dataclass(frozen=True)
class Advice:
    ask: Ask
    if_yes: Worlds
    if_no: Worlds


@dataclass(frozen=True)
class Lesson:
    """The seat's own question, beside the best one. Luck in the answer counts for nothing."""

    best: Advice
    worth: int
    """The doubt that it could be expected to clear, in percent of the best question's."""


@dataclass(frozen=True)
class Moment:
    """The deal, or an answer."""

    number: int
    entry: Answered | None
    before: Worlds
    after: Worlds
    lesson: Lesson | None = None
    """For the seat's own questions, while there was something to find out."""


@dataclass(frozen=True)
class OwnGuess:
    cards: Hand
    right: bool
    moment: Moment

    @property
    def chance(self) -> float:
        worlds = self.moment.after
        return worlds.hands(HIDDEN).get(self.cards, 0) / worlds.size


@dataclass(frozen=True)
class Review:
    moments: tuple[Moment, ...]
    first_known: Moment | None
    advice: Advice | None
    """What to ask now."""
    guess: OwnGuess | None
    """Once the game is over: only then does a view say when it was made."""


class ClueCoach(Coach[View]):
    def review(self, view: View, random: Random) -> Review:
        seat = view.seat
        assert seat is not None
        dealt = Worlds.at_the_deal(seat, view.hand, view.revealed)

        # In a long game most answers change nothing, so most searches would be repeats.
        @cache
        def best(possible: int) -> Option:
            return options(dealt._replace(possible=possible), seat)[0]

        moments = [Moment(0, None, dealt, dealt)]
        for number, entry in enumerate(view.questions, start=1):
            before = moments[-1].after
            lesson = _lesson(before, entry, best) if entry.asker == seat else None
            moments.append(Moment(number, entry, before, before.after(entry), lesson))
        now = moments[-1].after
        first_known = next((moment for moment in moments if moment.after.is_certain), None)
        is_asking = view.turn == seat and not first_known
        guesses = (
            OwnGuess(guess.cards, guess.right, moments[guess.after_questions])
            for guess in view.guesses or ()
            if guess.seat == seat
        )
        advice = _advice(now, best(now.possible)) if is_asking else None
        return Review(tuple(moments), first_known, advice, next(guesses, None))


def _advice(worlds: Worlds, option: Option) -> Advice:
    return Advice(option.ask, *worlds.split(option.answerer, option.yes))


def _lesson(worlds: Worlds, entry: Answered, best: Callable[[int], Option]) -> Lesson | None:
    if worlds.is_certain:
        return None
    option, now = best(worlds.possible), doubt(worlds)
    left = Suspect(worlds, entry.seat).doubt_after(fitting(entry))
    if left <= option.doubt:
        worth = 100
    else:
        worth = int(100 * (now - left) / (now - option.doubt)) if left < now else 0
    return Lesson(_advice(worlds, option), worth)
