"""The usual game: a question is answered, and a guess is judged, at once."""

from games.engine.phrases import _
from games.engine.ruleset import IllegalMove, Step
from games.rulesets.liars_clue.moves import Ask, Move
from games.rulesets.liars_clue.state import State
from games.rulesets.liars_clue.turns import close, is_decided, judge, meet, miss, put_question


def act(state: State, seat: int, move: Move) -> Step[State]:
    if isinstance(move, Ask):
        step = put_question(Step(state), seat, move)
    elif move.cards is None:
        raise IllegalMove(_("Name two cards. Only a sealed guess can be withdrawn."))
    else:
        step = judge(Step(state), seat, move.cards)
    if seat == state.turn:
        return close(meet(step, seat))
    return close(step) if is_decided(step.state) else step


def expire(state: State) -> Step[State]:
    step = Step(state)
    return close(step if state.turn is None else miss(step, state.turn))
