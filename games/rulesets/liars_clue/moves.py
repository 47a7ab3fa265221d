"""The two things that a player can do."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from games.engine.values import Seat, Value
from games.rulesets.liars_clue.cards import HANDS, SEATS, ClueCard, Hand
from games.rulesets.liars_clue.questions import AskableQuestion


class Ask(Value):
    """Put a question to the opponent in `seat`."""

    type: Literal["ask"]
    seat: Annotated[Seat, Field(le=SEATS[-1])]
    question: AskableQuestion


class Guess(Value):
    """Name the hidden number card and face card, in either order. Null withdraws a sealed guess."""

    type: Literal["guess"]
    cards: tuple[ClueCard, ClueCard] | None

    @field_validator("cards")
    @classmethod
    def _number_then_face(cls, cards: Hand | None) -> Hand | None:
        if cards is None or cards in HANDS:
            return cards
        face, number = cards
        if (number, face) not in HANDS:
            raise ValueError("a guess names one number card and one face card")
        return number, face


Move = Ask | Guess
