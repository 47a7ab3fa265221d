"""Other games that a viewer cannot tell from this one."""

from random import Random

from games.engine.events import DEALER, Viewer
from games.rulesets.liars_clue.cards import HANDS
from games.rulesets.liars_clue.deal import Deal
from games.rulesets.liars_clue.random_moves import random_ask
from games.rulesets.liars_clue.state import State
from games.rulesets.liars_clue.view import view_of
from games.rulesets.liars_clue.worlds import Worlds


def redraw(state: State, viewer: Viewer, random: Random) -> State:
    if viewer == DEALER or state.over:
        return state
    *hands, hidden = Worlds.of(view_of(state, viewer)).pick(random)
    deal = Deal(hands=tuple(hands), revealed=state.deal.revealed, hidden=hidden)
    wrong = [hand for hand in HANDS if hand != hidden]
    guesses = tuple(
        guess if guess.seat == viewer else guess.but(cards=random.choice(wrong))
        for guess in state.guesses
    )
    state = state.but(deal=deal, guesses=guesses)
    return _reseal(state, viewer, random) if state.sealed else state


def _reseal(state: State, viewer: Viewer, random: Random) -> State:
    """Even whether another player has moved is secret."""
    if state.turn is not None and state.turn != viewer:
        state = state.but(pending_question=random.choice([None, random_ask(state.turn, random)]))
    for seat in state.playing:
        if seat != viewer:
            state = state.with_pending_guess(seat, random.choice([None, random.choice(HANDS)]))
    return state
