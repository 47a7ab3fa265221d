"""The usual game: a question is answered, and a guess is judged, at once."""

from games.engine.phrases import phrase
from games.engine.ruleset import IllegalMove, Step
from games.rulesets.liars_clue.moves import Ask, Move
from games.rulesets.liars_clue.state import State
from games.rulesets.liars_clue.turns import (
    close_turn,
    is_decided,
    judge_guess,
    meet_turn,
    miss_turn,
    put_question,
)


def act(state: State, seat: int, move: Move, version: int) -> Step[State]:
    if isinstance(move, Ask):
        step = put_question(Step(state), seat, move, version)
    elif move.cards is None:
        raise IllegalMove(phrase("Name two cards. Only a sealed guess can be withdrawn."))
    else:
        step = judge_guess(Step(state), seat, move.cards)
    if seat == state.turn:
        return close_turn(meet_turn(step, seat))
    return close_turn(step) if is_decided(step.state) else step


def expire(state: State) -> Step[State]:
    step = Step(state)
    return close_turn(step if state.turn is None else miss_turn(step, state.turn))
