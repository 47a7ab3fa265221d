"""One seat's game, judged by what that seat could know, and guidance for a newcomer."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from random import Random

from games.engine.coach import Coach
from games.engine.phrases import Phrase, phrase, shown
from games.rulesets.liars_clue.ai.doubt import Option, Suspect, list_options, measure_doubt
from games.rulesets.liars_clue.ai.worlds import HIDDEN, Worlds
from games.rulesets.liars_clue.cards import Hand
from games.rulesets.liars_clue.hand_sets import select_fitting
from games.rulesets.liars_clue.moves import Ask
from games.rulesets.liars_clue.state import Answered
from games.rulesets.liars_clue.view import View


@dataclass(frozen=True)
class Advice:
    ask: Ask
    if_yes: Worlds
    if_no: Worlds


@dataclass(frozen=True)
class Lesson:
    """The seat's own question, beside the best one. It is judged before its answer."""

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
            return list_options(dealt._replace(possible=possible), seat)[0]

        moments = [Moment(0, None, dealt, dealt)]
        for number, entry in enumerate(view.questions, start=1):
            before = moments[-1].after
            lesson = _build_lesson(before, entry, best) if entry.asker == seat else None
            moments.append(Moment(number, entry, before, before.after(entry), lesson))
        now = moments[-1].after
        first_known = next((moment for moment in moments if moment.after.is_certain), None)
        is_asking = view.turn == seat and not first_known
        guesses = (
            OwnGuess(guess.cards, guess.right, moments[guess.after_questions])
            for guess in view.guesses or ()
            if guess.seat == seat
        )
        advice = _build_advice(now, best(now.possible)) if is_asking else None
        return Review(tuple(moments), first_known, advice, next(guesses, None))


def _build_advice(worlds: Worlds, option: Option) -> Advice:
    return Advice(option.ask, *worlds.split(option.answerer, option.yes))


def _build_lesson(worlds: Worlds, entry: Answered, best: Callable[[int], Option]) -> Lesson | None:
    if worlds.is_certain:
        return None
    option, now = best(worlds.possible), measure_doubt(worlds)
    left = Suspect(worlds, entry.seat).doubt_after(select_fitting(entry))
    if left <= option.doubt:
        worth = 100
    else:
        worth = int(100 * (now - left) / (now - option.doubt)) if left < now else 0
    return Lesson(_build_advice(worlds, option), worth)


def give_guidance(view: View) -> Phrase | None:
    if view.seat is None or view.hand is None:
        return None
    if view.phase is None:
        return phrase("The game is over. The coach shows what each answer could have told you.")
    if view.seat in view.out:
        return phrase(
            "You are out, but the others can still question you. See who gets there first."
        )
    if view.phase == "guess":
        return phrase(
            "No questions are left. Name your likeliest hand now: you have nothing to lose."
        )
    if view.turn == view.seat and not (view.pending_question or view.pending_guess):
        return _guide_question(view, view.hand[1])
    if view.sealed:
        return phrase("Guess if you know the hidden hand. Then press Ready, to hear the answer.")
    return phrase("Every answer is a clue for you too. You can say “Got it!” at any time.")


def _guide_question(view: View, own_card: str) -> Phrase:
    asked = sum(entry.asker == view.seat for entry in view.questions)
    if asked == 0:
        return phrase(
            "Find the two hidden cards. Tap a seat and ask for the {card}, which you hold: "
            "a yes shows that they lie to you.",
            card=shown(own_card),
        )
    if asked == 1:
        return phrase(
            "Whoever lies to you once always does, so turn their answers round. "
            "Mark what you learn on your chart, and ask again."
        )
    if asked == 2:
        return phrase(
            "Ask what could as well be yes as no: a suit or a range tells more than one card."
        )
    return phrase(
        "A card that no opponent can hold is hidden. Ask again, or say “Got it!” if you know "
        "both. A wrong guess puts you out."
    )
