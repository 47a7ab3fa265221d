"""What a player can enter: a claim, a vote, or a pick for a debt."""

from typing import Annotated, Literal

from pydantic import Field

from games.engine.cards import Card
from games.engine.values import Seat, Value

Kind = Literal["highest", "lowest", "highest_of_suit", "lowest_of_suit", "only_of_suit"]
Verdict = Literal["truth", "lie"]
Position = Annotated[int, Field(strict=True, ge=1)]


class Claim(Value):
    """Say where a card that you hold ranks. Every kind but `only_of_suit` takes a position."""

    type: Literal["claim"] = "claim"
    card: Card
    kind: Kind
    position: Position | None = None


class Vote(Value):
    """Call a seat's claim. A null verdict withdraws the vote."""

    type: Literal["vote"] = "vote"
    seat: Seat
    verdict: Verdict | None


class Give(Value):
    """Pick the card that pays your debt to a seat. A null card withdraws the pick."""

    type: Literal["give"] = "give"
    seat: Seat
    card: Card | None


Move = Claim | Vote | Give
