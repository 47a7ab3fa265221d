"""What a seat, a spectator or a dealer may see."""

from games.engine.events import DEALER, Viewer
from games.engine.values import BySeat, Seat, Value
from games.rulesets.liars_clue.cards import Hand
from games.rulesets.liars_clue.moves import Ask
from games.rulesets.liars_clue.phases import describe_phase
from games.rulesets.liars_clue.state import Answered, Judged, State


class Pending(Value):
    """Every sealed move of the open phase."""

    question: Ask | None
    guesses: tuple[Hand | None, ...]


class View(Value):
    sealed: bool
    phase: str | None
    revealed: Hand
    turn: Seat | None
    out: tuple[Seat, ...]
    guessed_wrong: tuple[Seat, ...]
    """The others who are out missed too many turns."""
    questions: tuple[Answered, ...]
    questions_left: int

    # A seat's own.
    seat: int | None = None
    hand: Hand | None = None
    pending_question: Ask | None = None
    pending_guess: Hand | None = None
    wrong_guess: Hand | None = None
    missed_in_a_row: int | None = None

    # For a dealer, and for everyone once the game is over.
    hands: BySeat[Hand] | None = None
    hidden: Hand | None = None
    guesses: tuple[Judged, ...] | None = None

    # For a dealer alone.
    pending: Pending | None = None


def build_view(state: State, viewer: Viewer) -> View:
    phase = describe_phase(state)
    view = View(
        sealed=state.sealed,
        phase=phase.name if phase else None,
        revealed=state.deal.revealed,
        turn=state.turn,
        out=state.out,
        guessed_wrong=tuple(guess.seat for guess in state.guesses if not guess.right),
        questions=state.questions,
        questions_left=state.questions_left,
    )
    if isinstance(viewer, int):
        wrong = (guess for guess in state.guesses if not guess.right)
        view = view.but(
            seat=viewer,
            hand=state.deal.hands[viewer],
            pending_question=state.pending_question if viewer == state.turn else None,
            pending_guess=state.pending_guesses[viewer],
            wrong_guess=next((guess.cards for guess in wrong if guess.seat == viewer), None),
            missed_in_a_row=state.misses[viewer],
        )
    if viewer == DEALER or state.over:
        view = view.but(hands=state.deal.hands, hidden=state.deal.hidden, guesses=state.guesses)
    if viewer == DEALER:
        pending = Pending(question=state.pending_question, guesses=state.pending_guesses)
        view = view.but(pending=pending)
    return view
