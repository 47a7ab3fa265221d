"""A stranger's game, whose moves have a field of every kind. It only notes the last one."""

from enum import Enum
from typing import Annotated, Literal

from pydantic import Field

from games.engine.cards import Card
from games.engine.phrases import phrase
from games.engine.ruleset import Step
from games.engine.values import Seat, Value
from tests.games.engine.toy import State, Toy


class Ware(Enum):
    SILK = "raw_silk"
    TEA = "tea"


class Terms(Value):
    days: int


class Offer(Value):
    """Put it to another trader."""

    type: Literal["offer"] = "offer"
    to: Seat
    price: Annotated[int, Field(strict=True, gt=0, le=500, title="Price in coins")]
    crates: Annotated[int, Field(ge=1, le=3)] = 2
    ware: Ware
    is_final: bool = True
    insured: bool | None = None
    rate: float | None = None
    phase: Annotated[str, Field(max_length=20, description="Any words.")] = ""
    pledge: Card | None = None


class Caravan(Value):
    type: Literal["caravan"] = "caravan"
    guards: frozenset[Seat] = frozenset()
    route: Annotated[tuple[Literal["north", "south"], ...], Field(max_length=3)] = ()
    loads: tuple[int, ...] = ()
    wares: tuple[Ware, ...] = ()
    terms: Terms | None = None


class Rest(Value):
    type: Literal["rest"] = "rest"


class Noted(State):
    last: Offer | Caravan | Rest | None = None


class Stall(Value):
    seat: int | None = None
    last_move: Offer | Caravan | Rest | None = None
    stock: dict[Ware, int] = {Ware.SILK: 4, Ware.TEA: 0}
    prices: tuple[Terms, ...] = (Terms(days=1), Terms(days=2))
    ledger: int = Field(default=987654, exclude=True)


class Bazaar(Toy):
    slug = "bazaar"
    title = phrase("Bazaar")
    state_type = Noted
    move_types = (Offer, Caravan, Rest)

    def act(self, state, seat, move, chance):
        return Step(state.but(last=move))

    def view(self, state, viewer):
        return Stall(seat=viewer if isinstance(viewer, int) else None, last_move=state.last)

    def random_move(self, view, random):
        return Caravan(terms=Terms(days=3))
