"""Legal moves, made without thought."""

from random import Random

from games.rulesets.liars_clue.cards import HANDS
from games.rulesets.liars_clue.common_questions import COMMON_QUESTIONS
from games.rulesets.liars_clue.deal import SEATS
from games.rulesets.liars_clue.moves import Ask, Guess, Move
from games.rulesets.liars_clue.questions import And, Not, Or, Question, Xor
from games.rulesets.liars_clue.view import View

GUESS_ON_TURN = 0.04
COMPOUND = 0.2


def random_move(view: View, random: Random) -> Move | None:
    """Out of turn, a guess is the only legal move."""
    if view.seat is None or view.hand is None or view.phase is None or view.seat in view.out:
        return None
    if view.seat == view.turn and random.random() >= GUESS_ON_TURN:
        return random_ask(view.seat, random)
    seen = {*view.hand, *view.revealed}
    unseen = [hand for hand in HANDS if seen.isdisjoint(hand)]
    return Guess(type="guess", cards=random.choice(unseen))


def random_ask(asker: int, random: Random) -> Ask:
    opponent = random.choice([seat for seat in SEATS if seat != asker])
    return Ask(type="ask", seat=opponent, question=_random_question(random))


def _random_question(random: Random) -> Question:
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
