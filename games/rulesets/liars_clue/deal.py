"""Where the twelve cards lie."""

from collections.abc import Sequence
from typing import Self

from games.engine.chance import Chance
from games.engine.values import Value
from games.rulesets.liars_clue.cards import FACES, NUMBERS, Hand

SEATS = (0, 1, 2, 3)


class Deal(Value):
    hands: tuple[Hand, ...]
    revealed: Hand
    hidden: Hand

    @classmethod
    def shuffled(cls, chance: Chance) -> Self:
        return cls.of(chance("numbers").shuffled(NUMBERS), chance("faces").shuffled(FACES))

    @classmethod
    def of(cls, numbers: Sequence[str], faces: Sequence[str]) -> Self:
        """Deals both piles from the top: the seats, the revealed hand, the hidden hand."""
        *hands, revealed, hidden = zip(numbers, faces, strict=True)
        return cls(hands=tuple(hands), revealed=revealed, hidden=hidden)
