"""Legal moves chosen at random, and other games that a viewer cannot tell from this one."""

from random import Random

from games.engine.events import DEALER, Viewer
from games.rulesets.liars_clue.ai.worlds import Worlds
from games.rulesets.liars_clue.cards import HANDS, SEATS, Deal
from games.rulesets.liars_clue.common_questions import COMMON_QUESTIONS
from games.rulesets.liars_clue.moves import Ask, Guess, Move
from games.rulesets.liars_clue.questions import And, Not, Or, Question, Xor
from games.rulesets.liars_clue.state import State
from games.rulesets.liars_clue.view import View, build_view

GUESS_ON_TURN = 0.04
COMPOUND = 0.2


def pick_random_move(view: View, random: Random) -> Move | None:
    """Out of turn, a guess is the only legal move."""
    if view.seat is None or view.hand is None or view.phase is None or view.seat in view.out:
        return None
    if view.seat == view.turn and random.random() >= GUESS_ON_TURN:
        return pick_random_ask(view.seat, random)
    seen = {*view.hand, *view.revealed}
    unseen = [hand for hand in HANDS if seen.isdisjoint(hand)]
    return Guess(type="guess", cards=random.choice(unseen))


def pick_random_ask(asker: int, random: Random) -> Ask:
    opponent = random.choice([seat for seat in SEATS if seat != asker])
    return Ask(type="ask", seat=opponent, question=_pick_random_question(random))


def _pick_random_question(random: Random) -> Question:
    first, second = (common.question for common in random.sample([*COMMON_QUESTIONS.values()], 2))
    if random.random() >= COMPOUND:
        return first
    both = (first, second)
    compounds: list[Question] = [
        Not(operand=first),
        And(operands=both),
        Or(operands=both),
        Xor(operands=both),
    ]
    return random.choice(compounds)


def redraw(state: State, viewer: Viewer, random: Random) -> State:
    if viewer == DEALER or state.over:
        return state
    *hands, hidden = Worlds.of(build_view(state, viewer)).pick(random)
    deal = Deal(hands=tuple(hands), revealed=state.deal.revealed, hidden=hidden)
    wrong = [hand for hand in HANDS if hand != hidden]
    guesses = tuple(
        guess if guess.seat == viewer else guess.but(cards=random.choice(wrong))
        for guess in state.guesses
    )
    state = state.but(deal=deal, guesses=guesses)
    return _reseal(state, viewer, random) if state.sealed else state


def _reseal(state: State, viewer: Viewer, random: Random) -> State:
    """Redraws the others' sealed moves, or drops them: even whether they have moved is secret."""
    if state.turn is not None and state.turn != viewer:
        state = state.but(
            pending_question=random.choice([None, pick_random_ask(state.turn, random)])
        )
    for seat in state.playing:
        if seat != viewer:
            state = state.with_pending_guess(seat, random.choice([None, random.choice(HANDS)]))
    return state
