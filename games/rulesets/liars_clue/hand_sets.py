"""Sets of the 36 hands, as bit masks. Whatever its words, a question only splits them in two."""

from collections.abc import Iterable
from functools import lru_cache, reduce
from operator import and_, or_, xor

from games.rulesets.liars_clue.cards import CARDS, HANDS, SEATS
from games.rulesets.liars_clue.questions import AnyOf, Not, Question
from games.rulesets.liars_clue.state import Answered
from games.rulesets.liars_clue.truth import LYING_HOLDING, find_side

HandSet = int
Heard = tuple[HandSet, ...]
"""By seat, the hands that fit what that seat has said."""

ONLY = {hand: 1 << index for index, hand in enumerate(HANDS)}
EVERY_HAND = sum(ONLY.values())
NOTHING_HEARD = (EVERY_HAND,) * len(SEATS)
JOINTS = {"and": and_, "or": or_, "xor": xor}

_WITH = {card: sum(ONLY[hand] for hand in HANDS if card in hand) for card in CARDS}


@lru_cache(maxsize=1024)
def select_with_any(cards: tuple[str, ...]) -> HandSet:
    return reduce(or_, map(_WITH.__getitem__, cards), 0)


LYING = {
    (asker, answerer): select_with_any(LYING_HOLDING[find_side(answerer, seen_from=asker)])
    for asker in SEATS
    for answerer in SEATS
    if asker != answerer
}
"""By asker and answerer, the hands with which the answerer lies."""


def select_true(question: Question) -> HandSet:
    if type(question) is AnyOf:
        return select_with_any(question.cards)
    if type(question) is Not:
        return EVERY_HAND ^ select_true(question.operand)
    return reduce(JOINTS[question.key], map(select_true, question.operands))


def select_saying_yes(question: Question, *, asker: int, answerer: int) -> HandSet:
    return select_true(question) ^ LYING[asker, answerer]


def select_fitting(entry: Answered) -> HandSet:
    """The hands with which the answerer would have said what they did."""
    yes = select_saying_yes(entry.question, asker=entry.asker, answerer=entry.seat)
    return yes if entry.answer else EVERY_HAND ^ yes


def recall_answers(questions: Iterable[Answered]) -> Heard:
    heard = [*NOTHING_HEARD]
    for entry in questions:
        heard[entry.seat] &= select_fitting(entry)
    return tuple(heard)
