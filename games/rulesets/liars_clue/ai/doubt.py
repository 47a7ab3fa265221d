"""How far a seat is from knowing the hidden hand, and which plain questions would help most."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, product, starmap
from math import hypot, log2
from typing import NamedTuple

from games.rulesets.liars_clue.ai.worlds import HIDDEN, Worlds
from games.rulesets.liars_clue.cards import FACES, NUMBERS, SEATS
from games.rulesets.liars_clue.hand_sets import (
    EVERY_HAND,
    JOINTS,
    LYING,
    ONLY,
    HandSet,
    select_with_any,
)
from games.rulesets.liars_clue.moves import Ask
from games.rulesets.liars_clue.questions import And, AnyOf, Question, Xor
from games.rulesets.liars_clue.wording import NAMED

GROUNDWORK = 0.15
"""The weight of doubt about opponents' hands. It is low, as clearing it helps only later."""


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


def _build_plain(joint: str, numbers: tuple[str, ...], faces: tuple[str, ...]) -> Plain:
    length = (
        _measure_length(numbers + faces)
        if joint == "or"
        else 3 + _measure_length(numbers) + _measure_length(faces)
    )
    return Plain(joint, numbers, faces, length)


def _measure_length(cards: tuple[str, ...]) -> int:
    return 1 if frozenset(cards) in NAMED else 1 + len(cards)


def _list_subsets(cards: tuple[str, ...]) -> list[tuple[str, ...]]:
    return [some for size in range(len(cards)) for some in combinations(cards, size)]


@cache
def list_plain_questions() -> dict[HandSet, Plain]:
    """By the hands of which each is true, shortest first. Negations are left out as redundant."""
    found: dict[HandSet, Plain] = {}
    every = starmap(_build_plain, product(JOINTS, _list_subsets(NUMBERS), _list_subsets(FACES)))
    for plain in sorted(every, key=lambda plain: plain.length):
        hands = JOINTS[plain.joint](select_with_any(plain.numbers), select_with_any(plain.faces))
        if hands and hands ^ EVERY_HAND not in found:
            found.setdefault(hands, plain)
    return found


def measure_doubt(worlds: Worlds) -> float:
    """In bits, and none when certain.

    This is collision entropy, which rewards an answer that makes a few hands stand out. A bot that
    plays alone needs 8 questions if it goes by Shannon's entropy, and 7⅓ by this.
    """
    return _measure_tally(_tally(worlds.possible, worlds))


def _tally(some: int, worlds: Worlds) -> list[int]:
    """For each hidden hand, how many of some worlds have it."""
    return [(some & each).bit_count() for each in worlds.holding[HIDDEN].values()]


def _measure_tally(tally: Sequence[int]) -> float:
    size = sum(tally)
    if size == max(tally):
        return 0
    return 2 * log2(size / hypot(*tally)) + GROUNDWORK * log2(size)


class Suspect:
    """An opponent's possible hands, tallied once so that hundreds of questions are quick to try."""

    def __init__(self, worlds: Worlds, seat: int) -> None:
        self._size, self._width = worlds.size, len(worlds.holding[HIDDEN])
        # No count passes 36, so with a byte for each, whole tallies add as integers.
        self._tallies = [
            (ONLY[hand], int.from_bytes(_tally(both, worlds)))
            for hand, holding in worlds.holding[seat].items()
            if (both := worlds.possible & holding)
        ]
        self.hands, self._whole = map(sum, zip(*self._tallies, strict=True))

    def doubt_after(self, yes: HandSet) -> float:
        """The mean over both answers, rounded so that equally good questions tie."""
        inside = sum([tally for hand, tally in self._tallies if hand & yes])
        one, other = inside.to_bytes(self._width), (self._whole - inside).to_bytes(self._width)
        return round(
            (sum(one) * _measure_tally(one) + sum(other) * _measure_tally(other)) / self._size, 9
        )


class Option(NamedTuple):
    doubt: float
    """The doubt that the question leaves, on average."""
    answerer: int
    yes: HandSet
    """The hands with which they would say yes."""
    plain: Plain

    @property
    def ask(self) -> Ask:
        return Ask(type="ask", seat=self.answerer, question=self.plain.question)


def list_options(worlds: Worlds, asker: int) -> list[Option]:
    """The plainest question for each split of an opponent's hands: best first, then shortest."""
    found = []
    for answerer in SEATS:
        if answerer == asker:
            continue
        lying = LYING[asker, answerer]
        suspect = Suspect(worlds, answerer)
        hands = suspect.hands
        tried = {0, hands}
        for true, plain in list_plain_questions().items():
            if (side := (true ^ lying) & hands) not in tried:
                tried |= {side, side ^ hands}
                found.append(Option(suspect.doubt_after(side), answerer, true ^ lying, plain))
    return sorted(found, key=lambda option: (option.doubt, option.plain.length))
