"""Playing cards, as the codes that the API uses: `2S` to `AH`, `JKB` and `JKR`."""

from typing import Annotated

from pydantic import AfterValidator, WithJsonSchema

from games.engine.values import Meaning

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = ("S", "C", "D", "H")
PIPS = {"S": "♠", "C": "♣", "D": "♦", "H": "♥"}
JOKERS = ("JKB", "JKR")
DECK = (*(rank + suit for rank in RANKS for suit in SUITS), *JOKERS)
_CODES = frozenset(DECK)


def _a_card(code: str) -> str:
    if code not in _CODES:
        raise ValueError("that is not a card: cards are 2S to 10H, JS to AH, JKB and JKR")
    return code


Card = Annotated[
    str, AfterValidator(_a_card), WithJsonSchema({"type": "string", "enum": [*DECK]}), Meaning.CARD
]


def rank_of(card: str) -> str | None:
    return None if card in JOKERS else card[:-1]


def suit_of(card: str) -> str | None:
    return None if card in JOKERS else card[-1]
