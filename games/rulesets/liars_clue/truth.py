"""Who must be honest with whom."""

from enum import IntEnum

from games.rulesets.liars_clue.cards import NUMBERS, SEATS, Hand
from games.rulesets.liars_clue.questions import AnyOf, Question, Xor


class Side(IntEnum):
    """Where another player sits, as the number of seats to one's left."""

    LEFT = 1
    OPPOSITE = 2
    RIGHT = 3

    @property
    def seen_from_there(self) -> "Side":
        return Side(len(SEATS) - self)


HONEST_WITH: dict[str, tuple[Side, ...]] = {
    "AS": (Side.LEFT,),
    "2S": (Side.OPPOSITE,),
    "3H": (Side.LEFT, Side.OPPOSITE),
    "4S": (Side.RIGHT,),
    "5H": (Side.LEFT, Side.RIGHT),
    "6H": (Side.OPPOSITE, Side.RIGHT),
}
"""The answerer's table: by their number card, the sides that they tell the truth to."""

HONEST_HOLDING: dict[Side, tuple[str, ...]] = {
    side: tuple(card for card in NUMBERS if side.seen_from_there in HONEST_WITH[card])
    for side in Side
}
"""The asker's table: by the answerer's side, the cards with which they tell me the truth."""

LYING_HOLDING: dict[Side, tuple[str, ...]] = {
    side: tuple(card for card in NUMBERS if card not in HONEST_HOLDING[side]) for side in Side
}


def find_side(other: int, *, seen_from: int) -> Side:
    return Side((other - seen_from) % len(SEATS))


def ask_if_lying(side: Side) -> AnyOf:
    """“Would you lie to me?”, for an answerer on this side of the asker."""
    return AnyOf(cards=LYING_HOLDING[side])


def ask_if_saying_yes(question: Question, side: Side) -> Xor:
    """“Would you say yes if I asked …?” They would if it is true or they lie, but not both."""
    return Xor(operands=(ask_if_lying(side), question))


def is_honest(hand: Hand, *, asker: int, answerer: int) -> bool:
    number, _face = hand
    return find_side(asker, seen_from=answerer) in HONEST_WITH[number]


def answer_question(question: Question, hand: Hand, *, asker: int, answerer: int) -> bool:
    return question.is_true_of(hand) == is_honest(hand, asker=asker, answerer=answerer)
