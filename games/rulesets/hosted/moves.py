"""A player's one move, and the host's many. A move with no `seats` is for all who are still in."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from games.engine.values import Seat, Value
from games.rulesets.hosted import limits
from games.rulesets.hosted.formats import Answer, Counter, Deck, Plan
from games.rulesets.hosted.limits import Amount, Items, Line, Name, Seats, SomeSeats, Text


class Reply(Value):
    """Answer a poll, or change your answer. Null withdraws it."""

    type: Literal["answer"] = "answer"
    poll: Name
    value: Answer | None


class Opening(Plan):
    format_phase: int | None = Field(None, ge=0, lt=limits.MAX_FORMAT_PHASES)
    """Which of the format's phases it was made from, so that the next can be suggested."""


class Open(Opening):
    """Open a phase, while the table waits for you."""

    type: Literal["open"] = "open"


class Queue(Opening):
    """Have a phase open when those before it have closed. With none before it, it opens now."""

    type: Literal["queue"] = "queue"


class Unqueue(Value):
    """Take a phase out of the queue. The first is 0."""

    type: Literal["unqueue"] = "unqueue"
    index: int = Field(ge=0, lt=limits.MAX_QUEUED)


class Resume(Value):
    """Open the first queued phase, which was held for you."""

    type: Literal["resume"] = "resume"


class Close(Value):
    """Close the phase before its deadline. Nobody is punished for silence."""

    type: Literal["close"] = "close"


class Talk(Value):
    """Open or close the table's talk for the rest of this phase."""

    type: Literal["talk"] = "talk"
    open: bool


class Publish(Value):
    """Show everyone a closed poll: the latest with this key, unless you give its phase's number."""

    type: Literal["publish"] = "publish"
    poll: Name
    phase: int | None = Field(None, ge=1, le=limits.MAX_PHASES)
    reveal: Literal["answers", "counts"] = "answers"


class Say(Value):
    """Put a ruling or a correction in the log, for everyone or for some seats."""

    type: Literal["say"] = "say"
    text: Annotated[Text, Field(min_length=1)]
    seats: SomeSeats | None = None


class Deal(Value):
    """Deal one secret to each seat: at random or, if chosen, in order. By default, the format's."""

    type: Literal["deal"] = "deal"
    secrets: Annotated[tuple[Name, ...], Field(max_length=limits.MAX_SEATS)] | None = None
    seats: SomeSeats | None = None
    chosen: bool = False
    teams: dict[Name, Name] = Field({}, max_length=limits.MAX_TEAMS)
    """By secret, the team that its holders join."""
    replace: bool = False
    """The seats first lose their secrets, and the teams that came with them."""


class SetDeck(Deck):
    """Bring out a deck, or make one whole again. Without cards, it is the usual 52."""

    type: Literal["deck"] = "deck"


class DealCards(Value):
    """Deal each seat so many cards at random, or deal one seat the cards that you choose."""

    type: Literal["deal_cards"] = "deal_cards"
    deck: Name
    seats: SomeSeats | None = None
    each: int = Field(1, ge=1, le=limits.MAX_ITEMS)
    cards: Items = ()


class AddCounter(Counter):
    """Give every seat a new counter."""

    type: Literal["counter"] = "counter"


class Goods(Value):
    items: Items = ()
    counter: Name | None = None
    amount: Amount = 1

    @model_validator(mode="after")
    def _check_goods(self) -> Self:
        if not (self.items or self.counter):
            raise ValueError("name some items, or a counter")
        return self


class Give(Goods):
    """Give each of these seats items, or add to a counter of theirs."""

    type: Literal["give"] = "give"
    seats: SomeSeats | None = None


class Take(Goods):
    """Take items or cards from each of these seats, or lower a counter of theirs."""

    type: Literal["take"] = "take"
    seats: SomeSeats | None = None


class Transfer(Goods):
    """Move items, cards or some of a counter from one seat to another."""

    type: Literal["move"] = "move"
    giver: Seat
    receiver: Seat


class Show(Value):
    """Show everyone some of a seat's secrets, items or cards."""

    type: Literal["show"] = "show"
    seat: Seat
    items: Annotated[Items, Field(min_length=1)]


class Lot(Value):
    label: Line | None = None
    """What it is for."""
    public: bool = True
    """A secret draw is seen only by the host until the record opens."""


class Roll(Lot):
    """Roll dice."""

    type: Literal["roll"] = "roll"
    dice: int = Field(1, ge=1, le=limits.MAX_DICE)
    sides: int = Field(6, ge=2, le=limits.MAX_NUMBER)


class PickSeats(Lot):
    """Pick one or more of these seats at random."""

    type: Literal["pick"] = "pick"
    seats: SomeSeats | None = None
    count: int = Field(1, ge=1, le=limits.MAX_SEATS)


class Shuffle(Lot):
    """Put a list in a random order."""

    type: Literal["shuffle"] = "shuffle"
    items: Annotated[Items, Field(min_length=2)]


class TurnUp(Lot):
    """Draw cards from a deck, for no seat."""

    type: Literal["turn_up"] = "turn_up"
    deck: Name
    count: int = Field(1, ge=1, le=limits.MAX_ITEMS)


class SetTeam(Value):
    """Say who is in a team, and so in its room. With no seats, it is dissolved."""

    type: Literal["team"] = "team"
    name: Name
    seats: Seats


class PutOut(Value):
    """Put a player out."""

    type: Literal["out"] = "out"
    seat: Seat


class BringBack(Value):
    """Bring a player back in."""

    type: Literal["back"] = "back"
    seat: Seat


Place = Annotated[int, Field(strict=True, ge=1, le=limits.MAX_SEATS)]
Chips = Annotated[int, Field(strict=True, ge=0, le=limits.MAX_CHIPS)]


class Finish(Value):
    """End the game with each seat's place, or with a side that wins. Chips replace the prizes."""

    type: Literal["finish"] = "finish"
    places: Annotated[tuple[Place, ...], Field(max_length=limits.MAX_SEATS)] | None = None
    side: Name | None = None
    winners: SomeSeats | None = None
    """The side's seats, unless a team or the secrets already say who they are."""
    chips: Annotated[tuple[Chips, ...], Field(max_length=limits.MAX_SEATS)] | None = None

    @model_validator(mode="after")
    def _check_terms(self) -> Self:
        if (self.places is None) == (self.side is None) or (self.winners and not self.side):
            raise ValueError("give either places or a side")
        return self


HostMove = (
    Open
    | Queue
    | Unqueue
    | Resume
    | Close
    | Talk
    | Publish
    | Say
    | Deal
    | SetDeck
    | DealCards
    | AddCounter
    | Give
    | Take
    | Transfer
    | Show
    | Roll
    | PickSeats
    | Shuffle
    | TurnUp
    | SetTeam
    | PutOut
    | BringBack
    | Finish
)
Move = Reply | HostMove
