"""A hosted game's state. It is loaded for every move, so the table's log keeps the far past."""

from typing import Literal

from games.engine.values import BySeat, Seat, Value
from games.rulesets.hosted.formats import Counter, Deck, Format, Poll, Reveal
from games.rulesets.hosted.moves import Finish, Opening

# As `Pick`, `Picks` and `Answer`, but spared their checks once they are stored.
Picked = int | str
Given = Picked | tuple[Picked, ...] | dict[str, Picked | tuple[Picked, ...]]


class Entry(Value):
    """A line of a seat's private log."""

    phase: int
    kind: Literal["secret", "gained", "lost", "counter", "learned", "note"]
    names: tuple[str, ...]
    """The secret, the items, the counter, what was learned or what the host said."""
    amount: int = 0
    other: Seat | None = None
    """Who was looked at."""


class Holding(Value):
    """What one seat has."""

    secrets: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    """Cards among them."""
    counters: tuple[int, ...] = ()
    """In the order of the state's."""
    shown: tuple[str, ...] = ()
    """What everyone was last shown of their secrets and items."""
    misses: int = 0
    log: tuple[Entry, ...] = ()
    """The latest entries."""


class Team(Value):
    name: str
    seats: tuple[Seat, ...]
    is_by_secret: bool = False
    """Whether a secret has put its holders in it."""


class Draw(Value):
    """What chance decided or, if `chosen`, what the host did in its place."""

    phase: int
    kind: Literal["secrets", "cards", "dice", "seats", "shuffle", "turn_up", "silence", "tie"]
    label: str = ""
    seats: tuple[Seat, ...] = ()
    """Those who were in the lot, or who each got the result in the same position."""
    results: tuple[Given, ...] = ()
    sides: int = 0
    public: bool = False
    chosen: bool = False


class Planned(Value):
    plan: Opening
    out_then: tuple[Seat, ...]
    """Who was out when the host wrote it. A poll that names one of them is meant for them."""


class Running(Planned):
    answers: tuple[BySeat[Given | None], ...]
    """By poll."""


class Closed(Value):
    """A poll that has closed."""

    phase: int
    title: str = ""
    """Its phase's."""
    poll: Poll
    asked: tuple[Seat, ...]
    answers: BySeat[Given | None]
    silent: tuple[Seat, ...]
    """An answer of theirs is what silence meant."""
    published: Reveal = "host"
    """How much of it the host has since shown to everyone."""
    told_in: int
    """The phase in which it closed or was published."""


class State(Value):
    format: Format
    holdings: BySeat[Holding]
    counters: tuple[Counter, ...]
    decks: tuple[Deck, ...]
    """The cards that are left."""
    teams: tuple[Team, ...] = ()
    exits: tuple[tuple[Seat, ...], ...] = ()
    """Those who are out, earliest first, each with those who went out in the same step."""
    number: int = 0
    """How many phases have opened."""
    uses: tuple[int, ...] = ()
    """The format's phases that have opened, in order."""
    running: Running | None = None
    allows_talk: bool = True
    queue: tuple[Planned, ...] = ()
    tied: tuple[Seat, ...] = ()
    """Those whom a tie has left to the host's ruling."""
    closed: tuple[Closed, ...] = ()
    draws: tuple[Draw, ...] = ()
    notes: tuple[str, ...] = ()
    """The latest that the host said to everyone."""
    finish: Finish | None = None

    @property
    def seats(self) -> range:
        return range(len(self.holdings))

    @property
    def out(self) -> tuple[int, ...]:
        return tuple(seat for together in self.exits for seat in together)

    @property
    def still_in(self) -> tuple[int, ...]:
        out = {*self.out}
        return tuple(seat for seat in self.seats if seat not in out)

    def find_team(self, name: str) -> Team:
        return next((team for team in self.teams if team.name == name), Team(name=name, seats=()))

    def find_counter(self, name: str) -> int | None:
        """Its position."""
        return next((at for at, each in enumerate(self.counters) if each.name == name), None)

    def list_sides(self) -> dict[str, tuple[int, ...]]:
        """Each side's seats, as their secrets say."""
        sides: dict[str, tuple[int, ...]] = {}
        for seat, holding in enumerate(self.holdings):
            named = (self.format.find_secret(name).side for name in holding.secrets)
            for side in dict.fromkeys(filter(None, named)):
                sides[side] = (*sides.get(side, ()), seat)
        return sides
