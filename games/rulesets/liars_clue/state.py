"""All that there is to know of a game."""

from games.engine.values import Seat, Value
from games.rulesets.liars_clue.cards import SEATS, Deal, Hand
from games.rulesets.liars_clue.moves import Ask
from games.rulesets.liars_clue.questions import Question

MAX_QUESTIONS = 200
MISSES_TO_BE_OUT = 3
NO_GUESSES = (None,) * len(SEATS)


class Answered(Value):
    asker: Seat
    seat: int
    question: Question
    answer: bool


class Judged(Value):
    seat: int
    cards: Hand
    right: bool
    after_questions: int
    """How many questions had been answered when the guess was judged."""


class State(Value):
    sealed: bool
    deal: Deal
    turn: int | None = 0
    """None in the last phase, and once the game is over."""
    turn_number: int = 1
    questions: tuple[Answered, ...] = ()
    guesses: tuple[Judged, ...] = ()
    out: tuple[int, ...] = ()
    misses: tuple[int, ...] = (0,) * len(SEATS)
    """By seat, the turns missed in a row."""
    pending_question: Ask | None = None
    pending_guesses: tuple[Hand | None, ...] = NO_GUESSES
    over: bool = False

    @property
    def playing(self) -> tuple[int, ...]:
        return tuple(seat for seat in SEATS if seat not in self.out)

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(guess.seat for guess in self.guesses if guess.right)

    @property
    def questions_left(self) -> int:
        return MAX_QUESTIONS - len(self.questions)

    def with_out(self, seat: int) -> "State":
        return self.but(out=tuple(sorted({*self.out, seat})))

    def with_misses(self, seat: int, misses: int) -> "State":
        return self.but(misses=(*self.misses[:seat], misses, *self.misses[seat + 1 :]))

    def with_pending_guess(self, seat: int, cards: Hand | None) -> "State":
        pending = self.pending_guesses
        return self.but(pending_guesses=(*pending[:seat], cards, *pending[seat + 1 :]))
