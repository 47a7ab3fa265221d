"""The questions that the strong bot and the coach choose from: number cards and face cards, joined.

Each reads as one short sentence, and can be put with the question builder's first two tabs.
"""

from functools import cache
from itertools import combinations, product, starmap
from typing import NamedTuple

from games.rulesets.liars_clue.cards import FACES, NUMBERS
from games.rulesets.liars_clue.hand_sets import EVERY_HAND, JOINTS, HandSet, with_any
from games.rulesets.liars_clue.questions import And, AnyOf, Question, Xor
from games.rulesets.liars_clue.wording import NAMED


class Plain(NamedTuple):
    joint: str
    numbers: tuple[str, ...]
    faces: tuple[str, ...]
    length: int
    """How much there is to read, in cards. A set with a name, such as hearts, counts as one."""

    @property
    def question(self) -> Question:
        if self.joint == "or":
            return AnyOf(cards=self.numbers + self.faces)
        lists = (AnyOf(cards=self.numbers), AnyOf(cards=self.faces))
        return And(operands=lists) if self.joint == "and" else Xor(operands=lists)


def _plain(joint: str, numbers: tuple[str, ...], faces: tuple[str, ...]) -> Plain:
    length = _length(numbers + faces) if joint == "or" else 3 + _length(numbers) + _length(faces)
    return Plain(joint, numbers, faces, length)


def _length(cards: tuple[str, ...]) -> int:
    return 1 if frozenset(cards) in NAMED else 1 + len(cards)


def _lists(cards: tuple[str, ...]) -> list[tuple[str, ...]]:
    return [some for size in range(len(cards)) for some in combinations(cards, size)]


@cache
def plain_questions() -> dict[HandSet, Plain]:
    """By the hands of which each is true, shortest first. A denial would tell no more."""
    found: dict[HandSet, Plain] = {}
    every = starmap(_plain, product(JOINTS, _lists(NUMBERS), _lists(FACES)))
    for plain in sorted(every, key=lambda plain: plain.length):
        hands = JOINTS[plain.joint](with_any(plain.numbers), with_any(plain.faces))
        if hands and hands ^ EVERY_HAND not in found:
            found.setdefault(hands, plain)
    return found
