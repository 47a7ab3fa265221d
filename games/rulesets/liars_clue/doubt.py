"""How far a seat is from knowing the hidden hand, and which questions would bring it nearest."""

from collections.abc import Sequence
from math import hypot, log2
from typing import NamedTuple

from games.rulesets.liars_clue.deal import SEATS
from games.rulesets.liars_clue.hand_sets import LYING, ONLY, HandSet
from games.rulesets.liars_clue.moves import Ask
from games.rulesets.liars_clue.plain_questions import Plain, plain_questions
from games.rulesets.liars_clue.worlds import HIDDEN, Worlds

GROUNDWORK = 0.15
"""What a bit about the opponents' hands is worth: it pays only with a later answer."""


def doubt(worlds: Worlds) -> float:
    """In bits, and none when certain.

    This is collision entropy, which rewards an answer that makes a few hands stand out. Alone,
    choosing by Shannon's entropy takes 8 questions, and by this 7⅓.
    """
    return _doubt(_tally(worlds.possible, worlds))


def _tally(some: int, worlds: Worlds) -> list[int]:
    """For each hidden hand, how many of some worlds have it."""
    return [(some & each).bit_count() for each in worlds.holding[HIDDEN].values()]


def _doubt(tally: Sequence[int]) -> float:
    size = sum(tally)
    if size == max(tally):
        return 0
    return 2 * log2(size / hypot(*tally)) + GROUNDWORK * log2(size)


class Suspect:
    """An opponent, ready to have hundreds of questions tried on them."""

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
        return round((sum(one) * _doubt(one) + sum(other) * _doubt(other)) / self._size, 9)


class Option(NamedTuple):
    doubt: float
    """What it leaves, on average."""
    answerer: int
    yes: HandSet
    """The hands with which they would say yes."""
    plain: Plain

    @property
    def ask(self) -> Ask:
        return Ask(type="ask", seat=self.answerer, question=self.plain.question)


def options(worlds: Worlds, asker: int) -> list[Option]:
    """The plainest question for each split of an opponent's hands: best first, then shortest."""
    found = []
    for answerer in SEATS:
        if answerer == asker:
            continue
        lying = LYING[asker, answerer]
        suspect = Suspect(worlds, answerer)
        hands = suspect.hands
        tried = {0, hands}
        for true, plain in plain_questions().items():
            if (side := (true ^ lying) & hands) not in tried:
                tried |= {side, side ^ hands}
                found.append(Option(suspect.doubt_after(side), answerer, true ^ lying, plain))
    return sorted(found, key=lambda option: (option.doubt, option.plain.length))
