"""The twelve cards, and the hands that they make."""

from itertools import product
from typing import Annotated

from pydantic import AfterValidator, WithJsonSchema

NUMBERS = ("AS", "2S", "3H", "4S", "5H", "6H")
"""From low to high."""
FACES = ("JC", "QC", "KC", "JD", "QD", "KD")
CARDS = (*NUMBERS, *FACES)

Hand = tuple[str, str]
"""A number card, then a face card."""

HANDS: tuple[Hand, ...] = tuple(product(NUMBERS, FACES))


def _one_of_the_twelve(code: str) -> str:
    if code not in CARDS:
        raise ValueError(f"that card is not in this game, whose cards are {' '.join(CARDS)}")
    return code


ClueCard = Annotated[
    str, AfterValidator(_one_of_the_twelve), WithJsonSchema({"type": "string", "enum": [*CARDS]})
]
