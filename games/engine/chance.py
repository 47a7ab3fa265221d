"""Every random draw of a game, derived from its table's secret.

Python's own generator may change between versions, and a stored game must replay for ever.
"""

import hmac
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import TypeVar

T = TypeVar("T")

SPAN = 2**64


class Stream:
    """Draws from HMAC-SHA256(secret, label, counter), 64 bits to a block."""

    def __init__(self, secret: bytes, label: bytes) -> None:
        self._numbers = (
            int.from_bytes(hmac.digest(secret, label + block.to_bytes(8), "sha256")[:8])
            for block in count()
        )

    def below(self, bound: int) -> int:
        # Numbers past the last whole multiple of the bound would favour the low results.
        fair = SPAN - SPAN % bound
        return next(number for number in self._numbers if number < fair) % bound

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        pile = list(items)
        for last in range(len(pile) - 1, 0, -1):
            other = self.below(last + 1)
            pile[last], pile[other] = pile[other], pile[last]
        return pile


@dataclass(frozen=True)
class Chance:
    """A phase's source of streams. One purpose always gives the same draws, so none is rerolled."""

    secret: bytes
    phase: str

    def __call__(self, purpose: str) -> Stream:
        return Stream(self.secret, f"{self.phase}\0{purpose}\0".encode())
