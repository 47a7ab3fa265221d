"""Sealed guesses: moves are secret, and can be changed, until the phase closes."""

from games.engine.ruleset import Step
from games.rulesets.liars_clue.moves import Ask, Move
from games.rulesets.liars_clue.state import NO_GUESSES, State
from games.rulesets.liars_clue.turns import close, is_decided, judge, meet, miss, put_question


def act(state: State, seat: int, move: Move) -> Step[State]:
    if isinstance(move, Ask):
        return Step(state.but(pending_question=move))
    return Step(state.with_pending_guess(seat, move.cards))


def expire(state: State) -> Step[State]:
    step = Step(state.but(pending_question=None, pending_guesses=NO_GUESSES))
    for seat, cards in enumerate(state.pending_guesses):
        if cards:
            step = judge(step, seat, cards)
    if state.turn is not None:
        step = _settle_question(step, state.turn, state.pending_question)
    return close(step)


def _settle_question(step: Step[State], asker: int, ask: Ask | None) -> Step[State]:
    if ask is None:
        return miss(step, asker)
    step = meet(step, asker)
    if is_decided(step.state) or asker in step.state.out:
        return step
    return put_question(step, asker, ask)
