"""How far a seat is from knowing the hidden hand, and which questions would bring it nearest."""

from math import log2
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
    possible = worlds.possible
    size = possible.bit_count()
    squares = sum([(possible & each).bit_count() ** 2 for each in worlds.holding[HIDDEN].values()])
    return 0 if squares == size**2 else log2(size**2 / squares) + GROUNDWORK * log2(size)


def doubt_after(worlds: Worlds, answerer: int, yes: HandSet) -> float:
    """The mean over both answers, rounded so that equally good questions tie."""
    total = sum([side.size * doubt(side) for side in worlds.split(answerer, yes)])
    return round(total / worlds.size, 9)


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
        hands = sum(map(ONLY.__getitem__, worlds.hands(answerer)))
        tried = {0, hands}
        for true, plain in plain_questions().items():
            if (side := (true ^ lying) & hands) not in tried:
                tried |= {side, side ^ hands}
                left = doubt_after(worlds, answerer, side)
                found.append(Option(left, answerer, true ^ lying, plain))
    return sorted(found, key=lambda option: (option.doubt, option.plain.length))
