"""A hand laid out for choosing from."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.rulesets.double_bluff.hands import Cards


@dataclass(frozen=True)
class Held:
    card: str
    key: str
    """Tells copies apart, and stays the same when other cards come and go."""
    is_chosen: bool
    is_taken: bool


def laid_out(hand: Cards, chosen: str | None, taken: Iterable[str] = ()) -> list[Held]:
    gone = [*taken]
    held = []
    for place, card in enumerate(hand):
        copy = hand[:place].count(card)
        first_free = gone.count(card)
        held.append(
            Held(card, f"{card}-{copy}", card == chosen and copy == first_free, copy < first_free)
        )
    return held
