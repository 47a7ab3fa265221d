"""Hands, and the two orders that their cards go in."""

from collections import Counter
from collections.abc import Iterable

from games.engine.cards import DECK, JOKERS, SUITS

Cards = tuple[str, ...]

ACES = tuple("A" + suit for suit in SUITS)

# Both run from low to high. Aces and jokers change ends, but suit order never flips.
ACES_HIGH = {card: place for place, card in enumerate(DECK)}
ACES_LOW = {card: place for place, card in enumerate(dict.fromkeys((*JOKERS, *ACES, *DECK)))}


def low_to_high(cards: Iterable[str]) -> Cards:
    """As a hand is shown: aces and jokers high, and every copy kept."""
    return tuple(sorted(cards, key=ACES_HIGH.__getitem__))


def from_the_top(cards: Iterable[str]) -> Cards:
    """The highest card first. Copies share one place."""
    return low_to_high(set(cards))[::-1]


def from_the_bottom(cards: Iterable[str]) -> Cards:
    """The lowest card first. Copies share one place."""
    return tuple(sorted(set(cards), key=ACES_LOW.__getitem__))


def without(cards: Iterable[str], taken: Iterable[str]) -> Cards:
    """What is left after one copy has gone for each card taken."""
    return low_to_high((Counter(cards) - Counter(taken)).elements())
