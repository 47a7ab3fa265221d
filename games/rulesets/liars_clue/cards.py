"""The twelve cards: the hands that they make, where they lie, and the sets that have a name."""

from collections.abc import Sequence
from itertools import product
from typing import Annotated, NamedTuple, Self

from pydantic import AfterValidator, WithJsonSchema

from games.engine.cards import rank_of, suit_of
from games.engine.chance import Chance
from games.engine.phrases import Phrase, phrase
from games.engine.values import Value

SEATS = (0, 1, 2, 3)

NUMBERS = ("AS", "2S", "3H", "4S", "5H", "6H")
"""From low to high."""
FACES = ("JC", "QC", "KC", "JD", "QD", "KD")
CARDS = (*NUMBERS, *FACES)

Hand = tuple[str, str]
"""A number card, then a face card."""

HANDS: tuple[Hand, ...] = tuple(product(NUMBERS, FACES))


def _check_card(code: str) -> str:
    if code not in CARDS:
        raise ValueError(f"that card is not in this game, whose cards are {' '.join(CARDS)}")
    return code


ClueCard = Annotated[
    str, AfterValidator(_check_card), WithJsonSchema({"type": "string", "enum": [*CARDS]})
]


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


class Kind(NamedTuple):
    label: Phrase
    noun: Phrase
    """It follows "Do you hold"."""
    cards: tuple[str, ...]


def _list_in_suits(*suits: str) -> tuple[str, ...]:
    return tuple(card for card in CARDS if suit_of(card) in suits)


def _list_of_rank(rank: str) -> tuple[str, ...]:
    return tuple(card for card in CARDS if rank_of(card) == rank)


SUITS = {
    "spade": Kind(phrase("Spade"), phrase("a spade"), _list_in_suits("S")),
    "heart": Kind(phrase("Heart"), phrase("a heart"), _list_in_suits("H")),
    "club": Kind(phrase("Club"), phrase("a club"), _list_in_suits("C")),
    "diamond": Kind(phrase("Diamond"), phrase("a diamond"), _list_in_suits("D")),
}
COLOURS = {
    "black": Kind(phrase("Black"), phrase("a black card"), _list_in_suits("S", "C")),
    "red": Kind(phrase("Red"), phrase("a red card"), _list_in_suits("H", "D")),
}
FACE_RANKS = {
    "jack": Kind(phrase("Jack"), phrase("a jack"), _list_of_rank("J")),
    "queen": Kind(phrase("Queen"), phrase("a queen"), _list_of_rank("Q")),
    "king": Kind(phrase("King"), phrase("a king"), _list_of_rank("K")),
}
SETS = {
    "number": Kind(phrase("Number card"), phrase("a number card"), NUMBERS),
    "face": Kind(phrase("Face card"), phrase("a face card"), FACES),
}
KINDS = SUITS | COLOURS | FACE_RANKS | SETS

# A bound at the ace or the six would name one card or all of them.
BOUNDS = range(2, len(NUMBERS))


def list_numbers_between(lowest: int, highest: int) -> tuple[str, ...]:
    """The ace counts as 1."""
    return NUMBERS[lowest - 1 : highest]


def list_at_most(highest: int) -> tuple[str, ...]:
    return list_numbers_between(1, highest)


def list_at_least(lowest: int) -> tuple[str, ...]:
    return list_numbers_between(lowest, len(NUMBERS))
