"""What a game gives the site."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_
from random import Random
from typing import Annotated, Any, ClassVar, Generic, Literal, TypeVar

from pydantic import Field, TypeAdapter, ValidationError

from games.engine.bots import AnyBot, RandomBot, Trial
from games.engine.chance import Chance
from games.engine.coach import Coach
from games.engine.events import Event, Topic, Viewer
from games.engine.evidence import Evidence
from games.engine.malformed import explain_errors, is_storable, is_too_deep
from games.engine.phrases import Phrase, phrase
from games.engine.results import Result, Statistic
from games.engine.values import Json, Value

StateT = TypeVar("StateT", bound=Value)
MoveT = TypeVar("MoveT", bound=Value)
ViewT = TypeVar("ViewT", bound=Value)


class IllegalMove(Exception):
    """Its sentence may depend only on what the mover can see."""

    def __init__(self, sentence: Phrase) -> None:
        super().__init__(sentence)
        self.sentence = sentence


class UnreadableMove(Exception):
    """A move's own validator failed on what was sent. Its cause is the error."""


class NoOptions(Value):
    pass


class Phase(Value):
    """What everyone may know of the open phase. A move that leaves the key may change `playing`."""

    key: str
    """Unique in the game."""
    name: str
    title: Phrase
    task: Phrase
    """What the phase asks of those with something to do: "Make your claim"."""
    hours: int | None
    """None for a phase with no deadline, which waits for the host."""
    playing: tuple[int, ...]
    """The seats that are still in."""
    uses_ready: bool = True
    allows_talk: bool = True
    """False closes the table's talk and private talks to the players. Other rooms stay open."""
    silenced: tuple[int, ...] = ()
    """The seats that may not post in those two, such as the seats that are out."""


class Room(Value):
    """A team's place to talk. Nobody else may know that it exists, except a host."""

    key: str = Field(max_length=64)
    """The same for as long as it is the same room, whoever comes and goes."""
    title: Phrase
    seats: tuple[int, ...]


@dataclass(frozen=True)
class Step(Generic[StateT]):
    state: StateT
    events: tuple[Event, ...] = ()
    met: tuple[int, ...] = ()
    """The seats that this step shows to have met a deadline."""
    missed: tuple[int, ...] = ()
    remarks: tuple[Event, ...] = ()
    """Told after the events, but left out of the record, so they can change within a version."""
    clears_ready: tuple[int, ...] = ()
    """The seats that must say Ready again, as after a public vote. Tell them why in an event."""

    @property
    def told(self) -> tuple[Event, ...]:
        return (*self.events, *self.remarks)


class Ruleset(ABC, Generic[StateT, MoveT, ViewT]):
    """The rules of one version of one game. They read no clock and no global generator.

    A viewer's view may change only with their own move, an event that reaches them, or a new
    phase: that is how the site knows whose page to refresh without betraying a secret move.
    """

    slug: ClassVar[str]
    version: ClassVar[int] = 1
    title: ClassVar[Phrase]
    summary: ClassVar[Phrase]
    how_to_play: ClassVar[tuple[Phrase, ...]] = ()
    """The paragraphs of the plain rules page."""
    seat_counts: ClassVar[tuple[int, ...]]
    state_type: type[StateT]
    move_types: ClassVar[tuple[type[Value], ...]]
    """Each has a literal `type` field."""
    has_host: ClassVar[bool] = False
    """Whether a person with no seat runs the game: they view it as HOST, and `act_as_host`."""
    options_type: ClassVar[type[Value]] = NoOptions
    formats: ClassVar[Mapping[str, Value]] = {}
    """For a game with a host: the sets of options that every league has ready, by slug."""
    notes_type: ClassVar[type[Value] | None] = None
    """A player's private notes, such as a chart. The site stores them; the rules never see them."""
    statistics: ClassVar[tuple[Statistic, ...]] = ()
    """Which of its results' counts a player's page shows."""
    newsworthy: ClassVar[Mapping[str, Literal["answer", "upset", "reveal"] | Topic]] = {}
    """The kinds of event that are worth a notice to those they reach, and under which topic."""
    bots: ClassVar[Mapping[str, AnyBot]] = {}
    """By name. A bot that plays `random_move` is there too, as "random"."""
    weak_bot: ClassVar[str] = "random"
    strong_bot: ClassVar[str] = "random"
    trials: ClassVar[tuple[Trial, ...]] = ()
    coach: ClassVar[Coach[Any] | None] = None
    evidence: ClassVar[Evidence[Any] | None] = None
    """What a finished game shows of collusion, for the dealers."""
    web_half: ClassVar[str] = ""
    """Where its pages are, as "package.module:Class". Without any, it gets the plain ones."""

    @property
    def usual_seats(self) -> int:
        return self.seat_counts[0]

    def earlier_versions(self) -> Sequence["AnyRuleset"]:
        """Installed with this one, for the tables and records that were made under them."""
        return ()

    @abstractmethod
    def setup(self, seats: int, options: Any, chance: Chance) -> Step[StateT]: ...

    @abstractmethod
    def phase(self, state: StateT) -> Phase | None:
        """None once the game is over."""

    @abstractmethod
    def todo(self, state: StateT) -> tuple[int, ...]:
        """The seats with something left to do in this phase. Each is told only of itself."""

    @abstractmethod
    def act(self, state: StateT, seat: int, move: MoveT, chance: Chance) -> Step[StateT]:
        """Raises IllegalMove for a move that the rules refuse."""

    @abstractmethod
    def expire(self, state: StateT, chance: Chance) -> Step[StateT]:
        """Closes the phase."""

    @abstractmethod
    def view(self, state: StateT, viewer: Viewer) -> ViewT: ...

    @abstractmethod
    def result(self, state: StateT) -> Result | None: ...

    @abstractmethod
    def redraw(self, state: StateT, viewer: Viewer, random: Random) -> StateT:
        """Another state that this viewer cannot tell from this one."""

    def act_as_host(self, state: StateT, move: MoveT, chance: Chance) -> Step[StateT]:
        raise IllegalMove(phrase("This game has no host."))

    def rooms(self, state: StateT) -> Sequence[Room]:
        """The team rooms as they are now."""
        return ()

    def title_for(self, options: Any) -> Phrase:
        """What a table with these options is called."""
        return self.title

    def seat_counts_for(self, options: Any) -> tuple[int, ...]:
        """Those of `seat_counts` that these options allow."""
        return self.seat_counts

    def max_hours(self, options: Any) -> int | None:
        """The longest that a game can last at the official pace. None if it has no set length."""
        return None

    def upgrade_state(self, stored: Json) -> Json:
        """Brings a state that an earlier release stored to the present shape.

        It gets every stored state, so it must leave a present one as it is.
        """
        return stored

    def legal_moves(self, view: ViewT) -> Sequence[MoveT] | None:
        """All that the view's seat may do now. A game with too many gives `random_move` instead."""
        return None

    def random_move(self, view: ViewT, random: Random) -> MoveT | None:
        """A legal move for the view's seat, or None if it has none."""
        moves = self.legal_moves(view)
        return random.choice(moves) if moves else None

    def is_free_of_phase(self, state: StateT, move: MoveT) -> bool:
        """Whether the move stands whichever phase it was sent in."""
        return False

    def guidance(self, view: ViewT) -> Phrase | None:
        """A line for a newcomer at a practice table: what to do now, and what to think of."""
        return None

    @property
    def all_bots(self) -> Mapping[str, AnyBot]:
        return {"random": RandomBot(self.random_move), **self.bots}

    def read_options(self, stored: Json | None) -> Value:
        return self.options_type.model_validate(stored or {})

    def read_state(self, stored: Json) -> StateT:
        return self.state_type.model_validate(self.upgrade_state(stored))

    def read_move(self, data: object) -> MoveT:
        if is_too_deep(data):
            raise IllegalMove(phrase("That move is nested too deeply."))
        try:
            move = self._moves.validate_python(data)
        except ValidationError as error:
            # The first step of each path only repeats the move's type.
            faults = explain_errors({**fault, "loc": fault["loc"][1:]} for fault in error.errors())
            raise IllegalMove(phrase("That move is malformed: {faults}", faults=faults)) from error
        except Exception as error:
            raise UnreadableMove from error
        if not is_storable(move.as_json()):
            raise IllegalMove(
                phrase("That move holds a character or a number that cannot be stored.")
            )
        return move

    def move_schema(self) -> Json:
        return self._moves.json_schema()

    @cached_property
    def _moves(self) -> TypeAdapter[MoveT]:
        any_move: Any = Annotated[reduce(or_, self.move_types), Field(discriminator="type")]
        return TypeAdapter(any_move)


AnyRuleset = Ruleset[Any, Any, Any]
