"""A game in play: a ruleset, a secret and a state."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self, TypeVar

from games.engine.chance import Chance
from games.engine.events import DEALER, HOST, Mover, Viewer
from games.engine.phrases import phrase
from games.engine.results import Result
from games.engine.ruleset import AnyRuleset, IllegalMove, Phase, Room, Step
from games.engine.values import Json, Value

T = TypeVar("T")

DEAL = "deal"


def draw_seats(secret: bytes, joined: Iterable[T]) -> list[T]:
    """The draw for seats, from the players in joining order."""
    return Chance(secret, DEAL)("seating").shuffled(joined)


class Played(Value):
    """One input to a game: a seat's or the host's move or, with neither, the closing of a phase."""

    phase: str
    seat: Mover | None = None
    move: Json | None = None


@dataclass(frozen=True)
class Game:
    """Each action gives a new game, whose `step` is the one that led to it."""

    ruleset: AnyRuleset
    secret: bytes
    step: Step[Any]
    is_stored: bool = False
    """Then each step is checked. A simulation is spared the cost."""

    @classmethod
    def deal(cls, ruleset: AnyRuleset, secret: bytes, seats: int, options: Json) -> Self:
        chosen = ruleset.read_options(options)
        game = cls(ruleset, secret, ruleset.setup(seats, chosen, Chance(secret, DEAL)))
        game.check()
        return game

    @classmethod
    def resume(cls, ruleset: AnyRuleset, secret: bytes, snapshot: Json) -> Self:
        return cls(ruleset, secret, Step(ruleset.read_state(snapshot)), True)

    def check(self) -> None:
        """Raises unless the state, and its phase or result, can be read back from their JSON."""
        self.ruleset.state_type.model_validate(self.state.as_json())
        if self.phase:
            Phase.model_validate(self.phase.as_json())
            if self.phase.hours is None and not self.ruleset.has_host:
                raise ValueError("Only a game with a host can have a phase with no deadline.")
        elif result := self.result:
            read = Result.model_validate(result.as_json())
            if not read.fits(len(read.places)):
                raise ValueError("The result's lists differ in length.")

    @property
    def state(self) -> Any:
        return self.step.state

    @cached_property
    def phase(self) -> Phase | None:
        return self.ruleset.phase(self.state)

    @property
    def todo(self) -> tuple[int, ...]:
        return self.ruleset.todo(self.state)

    @property
    def result(self) -> Result | None:
        return self.ruleset.result(self.state)

    def view(self, viewer: Viewer) -> Any:
        return self.ruleset.view(self.state, viewer)

    def list_rooms(self, viewer: Viewer) -> list[Room]:
        """Those that the viewer may know of."""
        rooms = self.ruleset.rooms(self.state)
        return [room for room in rooms if viewer in (HOST, DEALER) or viewer in room.seats]

    def act(self, seat: Mover, move: Value) -> Self:
        if seat == HOST:
            return self._after(self.ruleset.act_as_host(self.state, move, self._chance()))
        return self._after(self.ruleset.act(self.state, seat, move, self._chance()))

    def expire(self) -> Self:
        return self._after(self.ruleset.expire(self.state, self._chance()))

    def replay(self, inputs: Iterable[Played]) -> Self:
        game = self
        for played in inputs:
            if played.seat is None:
                game = game.expire()
            else:
                game = game.act(played.seat, self.ruleset.read_move(played.move))
        return game

    def _chance(self) -> Chance:
        if self.phase is None:
            raise IllegalMove(phrase("The game is over."))
        return Chance(self.secret, self.phase.key)

    def _after(self, step: Step[Any]) -> Self:
        game = type(self)(self.ruleset, self.secret, step, self.is_stored)
        if self.is_stored:
            game.check()
        return game
