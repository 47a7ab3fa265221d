"""Two bots that infer exactly, and the trial of one that has the table to itself."""

from abc import abstractmethod
from random import Random

from games.engine.bots import AnyBot, Bot, Trial
from games.rulesets.liars_clue.ai.doubt import list_options
from games.rulesets.liars_clue.ai.race import Race
from games.rulesets.liars_clue.ai.worlds import HIDDEN, Worlds
from games.rulesets.liars_clue.cards import CARDS, FACES, NUMBERS, SEATS, Deal
from games.rulesets.liars_clue.moves import Ask, Guess, Move
from games.rulesets.liars_clue.questions import AnyOf
from games.rulesets.liars_clue.state import State
from games.rulesets.liars_clue.turns import add_answer
from games.rulesets.liars_clue.view import View, build_view

EFFORT = 240
"""The budget for choosing a question: how many are tried, times the hands that rivals may hold.

So few are tried early on, when no rival is near the answer, and many near the end.
"""
MIN_ODDS = 1 / 2
"""It never guesses early at worse odds: people deduce less than `Race` assumes."""


class Detective(Bot[View, Move]):
    interjects = True

    def move(self, view: View, random: Random) -> Move | None:
        if guess := self.interjection(view, random):
            return guess
        if view.seat is None or view.seat != view.turn:
            return None
        return self.ask(view, view.seat, random)

    def interjection(self, view: View, random: Random) -> Move | None:
        if view.seat is None or view.seat in view.out or view.phase is None:
            return None
        worlds = Worlds.of(view)
        hidden = worlds.hands(HIDDEN)
        is_time = len(hidden) == 1 or view.phase == "guess" or self.dares(view, worlds)
        cards = max(hidden, key=hidden.__getitem__) if is_time else None
        # This also withdraws a sealed guess that the seat's last player left behind.
        return None if cards == view.pending_guess else Guess(type="guess", cards=cards)

    @abstractmethod
    def ask(self, view: View, seat: int, random: Random) -> Ask: ...

    def dares(self, view: View, worlds: Worlds) -> bool:
        """Whether to guess before it is certain."""
        return False


class Simple(Detective):
    """Asks for each unseen card of each opponent, in random order, and guesses when certain."""

    def ask(self, view: View, seat: int, random: Random) -> Ask:
        return _ask_for_one_card(view, seat, random)


class Strong(Detective):
    """Asks what most raises its chance to be first, and guesses early if waiting is riskier."""

    def ask(self, view: View, seat: int, random: Random) -> Ask:
        worlds = Worlds.of(view)
        if worlds.is_certain:
            # Nothing is left to learn, so any question will do.
            return _ask_for_one_card(view, seat, random)
        race = Race.of(view, worlds)
        supposed = sum(map(len, race.rivals.values()))
        shortlist = list_options(worlds, seat)[: EFFORT // supposed if supposed else 1]
        return max(shortlist, key=lambda option: race.by_asking(option.answerer, option.yes)).ask

    def dares(self, view: View, worlds: Worlds) -> bool:
        odds = Race(worlds, {}).by_guessing()
        # On its own turn it asks first: unless sealed, it can use the answer before any rival.
        if odds < MIN_ODDS or (view.turn == view.seat and not view.sealed):
            return False
        return odds > Race.of(view, worlds).by_waiting(_count_answers_before_turn(view))


def _count_answers_before_turn(view: View) -> int:
    assert view.seat is not None
    assert view.turn is not None
    ahead = range(view.turn, view.turn + (view.seat - view.turn) % len(SEATS))
    return sum(seat % len(SEATS) not in view.out for seat in ahead)


def _ask_for_one_card(view: View, seat: int, random: Random) -> Ask:
    """A random opponent and unseen card that the seat has not asked yet, so it keeps no state."""
    seen = (*view.revealed, *(view.hand or ()))
    pairs = [
        (other, (card,)) for other in SEATS if other != seat for card in CARDS if card not in seen
    ]
    asked = {
        (entry.seat, entry.question.cards)
        for entry in view.questions
        if entry.asker == seat and isinstance(entry.question, AnyOf)
    }
    opponent, cards = random.choice([pair for pair in pairs if pair not in asked] or pairs)
    return Ask(type="ask", seat=opponent, question=AnyOf(cards=cards))


def count_questions_until_certain(bot: AnyBot, random: Random) -> float:
    """Plays with the other three out, so that they only answer. Guesses are ignored."""
    deal = Deal.of(random.sample(NUMBERS, len(NUMBERS)), random.sample(FACES, len(FACES)))
    state = State(sealed=False, deal=deal, out=SEATS[1:])
    for _turn in range(state.questions_left):
        view = build_view(state, 0)
        if Worlds.of(view).is_certain:
            break
        if isinstance(move := bot.move(view, random), Ask):
            state = add_answer(state, 0, move)
    return len(state.questions)


ALONE = Trial("mean questions until certain", count_questions_until_certain)
