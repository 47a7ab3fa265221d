"""What a host writes beforehand: polls, phases, and the format that keeps them for another day."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from games.engine.cards import DECK, JOKERS
from games.engine.values import Value
from games.rulesets.hosted import limits
from games.rulesets.hosted.limits import (
    Amount,
    Headcount,
    Line,
    Name,
    Number,
    Rules,
    Seats,
    Text,
    Words,
    check_distinct,
    check_size,
)

Pick = Number | Words
"""An option, a seat, a number, an item or free text."""
Picks = Pick | Annotated[tuple[Pick, ...], Field(max_length=limits.MAX_OPTIONS)]
Answer = Picks | Annotated[dict[str, Picks], Field(max_length=limits.MAX_SEATS)]
"""To a question about each other player, the picks by that player's seat."""

Asks = Literal["option", "player", "number", "item", "text"]
Reveal = Literal["answers", "counts", "host"]
Outcome = Literal["most_voted_out", "most_voted_stays", "majority_out", "learn", "spend"]

_OUTCOME_ASKS: dict[Outcome, tuple[Asks, ...]] = {
    "most_voted_out": ("player",),
    "most_voted_stays": ("player",),
    "majority_out": ("option", "player", "number"),
    "learn": ("player",),
    "spend": ("item",),
}


class ToTeam(Value):
    team: Name


class ToHolders(Value):
    secret: Name


class Silence(Value):
    """What comes of giving no answer."""

    means: Literal["nothing", "answer", "random", "counter", "out"] = "nothing"
    answer: Picks | None = None
    counter: Name | None = None
    amount: Amount = 1
    misses: int = Field(1, ge=1, le=limits.MAX_PHASES)
    """A player goes out once they have missed such a poll in so many phases."""

    @model_validator(mode="after")
    def _check_terms(self) -> Self:
        if (self.means == "answer") != (self.answer is not None):
            raise ValueError("state an answer if silence means one, and only then")
        if (self.means == "counter") != (self.counter is not None):
            raise ValueError("name a counter if silence loses one, and only then")
        return self


class Poll(Value):
    key: Name
    question: Line
    asks: Asks = "option"
    options: tuple[Name, ...] = Field((), max_length=limits.MAX_OPTIONS)
    among: Literal["in", "others", "out"] | Seats = "in"
    """The players who can be picked. "others" are those still in, but for the one who answers."""
    min_picks: int = Field(1, ge=1, le=limits.MAX_OPTIONS)
    max_picks: int = Field(1, ge=1, le=limits.MAX_OPTIONS)
    """With more than one, an answer is a list."""
    min: Number = 0
    max: Number = 100
    up_to_counter: Name | None = None
    """A number may not pass what the player has of this counter, as with a bid."""
    about_each: bool = False
    """The same question about each other player who is still in."""
    to: Literal["in", "out"] | ToTeam | ToHolders | Seats = "in"
    sealed: bool = True
    reveal: Reveal = "answers"
    reveal_to_all: bool = False
    """Otherwise a poll that only some seats get is revealed only to them."""
    silence: Silence = Silence()
    then: Outcome | None = None
    tie: Literal["nobody", "all", "random", "host"] = "nobody"
    """Who goes out after a tie. With "host", queued phases wait for the host's ruling."""

    @property
    def is_for_all(self) -> bool:
        """Then anyone may know of it. Any other exists only for those who get it."""
        return self.to == "in"

    @model_validator(mode="after")
    def _check_terms(self) -> Self:
        check_distinct(self.options)
        if (self.asks == "option") != bool(self.options):
            raise ValueError("give options if the poll asks for one, and only then")
        if self.min > self.max or self.min_picks > self.max_picks:
            raise ValueError("the least may not be above the most")
        if self.max_picks > 1 and self.asks in ("number", "text"):
            raise ValueError("only options, players and items can be picked several at a time")
        if self.options and self.min_picks > len(self.options):
            raise ValueError("there are fewer options than must be picked")
        if self.up_to_counter and self.asks != "number":
            raise ValueError("only a number can be limited by a counter")
        if self.then and (self.about_each or self.asks not in _OUTCOME_ASKS[self.then]):
            raise ValueError(f"“{self.then}” does not go with what this poll asks for")
        if self.then == "majority_out" and self.max_picks > 1:
            raise ValueError("a majority needs one pick from each player")
        if self.silence.means == "random" and self.asks == "text":
            raise ValueError("free text cannot be drawn at random")
        if self.silence.answer is not None and not self._could_take(self.silence.answer):
            raise ValueError("what silence means is no answer to this poll")
        return self

    def _could_take(self, answer: Picks) -> bool:
        picks = list_picks(answer)
        if not self.min_picks <= len({*picks}) == len(picks) <= self.max_picks:
            return False
        if self.asks in ("number", "player"):
            low, high = (self.min, self.max) if self.asks == "number" else (0, limits.MAX_SEATS)
            return all(isinstance(pick, int) and low <= pick <= high for pick in picks)
        return all(
            pick in self.options if self.options else isinstance(pick, str) for pick in picks
        )


def list_picks(picks: Picks) -> tuple[Pick, ...]:
    return picks if isinstance(picks, tuple) else (picks,)


class Plan(Value):
    """A phase, as the host opens or queues it."""

    title: Name
    text: Text = ""
    hours: int = Field(24, strict=True, ge=1, le=limits.MAX_HOURS)
    polls: tuple[Poll, ...] = Field((), max_length=limits.MAX_POLLS)
    talk: bool = True
    """False closes the table's talk while it lasts."""
    jury: bool = False
    """Those who are out take part for all to see: they may talk, and their Ready is awaited."""

    @model_validator(mode="after")
    def _check_polls(self) -> Self:
        check_distinct(poll.key for poll in self.polls)
        check_size(self, limits.MAX_PHASE_SIZE)
        return self


class FormatPhase(Plan):
    """A phase to open again and again. In its title, "{n}" counts the times."""

    min_in: Headcount = 0
    max_in: Headcount = limits.MAX_SEATS
    """It is suggested only while the number of players still in is within these two."""
    reword: bool = False
    """The host is to word its first poll's question afresh each time."""


class Secret(Value):
    name: Name
    about: Text = ""
    """What its holder is told."""
    count: Headcount | None = 1
    """None is for everyone who gets no other."""
    more_at: tuple[Headcount, ...] = Field((), max_length=limits.MAX_SEATS)
    """A table with at least so many seats gets one more, for each of these."""
    team: Name | None = None
    """Its holders know each other, and share a room."""
    side: Name | None = None
    """With whom its holders win."""
    seen_as: Name | None = None
    """What a poll that learns of its holder is told, in place of its name."""


class Counter(Value):
    name: Name
    public: bool = False
    start: Number = 0


class Deck(Value):
    name: Name
    cards: tuple[Name, ...] = Field(
        tuple(card for card in DECK if card not in JOKERS), max_length=limits.MAX_CARDS
    )


class Format(Value):
    """A hosted table's options. Whoever can see the table can read all of it."""

    title: Name = "Hosted game"
    rules: Rules = ""
    min_seats: int = Field(limits.MIN_SEATS, ge=limits.MIN_SEATS, le=limits.MAX_SEATS)
    max_seats: int = Field(limits.MAX_SEATS, ge=limits.MIN_SEATS, le=limits.MAX_SEATS)
    secrets: tuple[Secret, ...] = Field((), max_length=limits.MAX_SEATS)
    counters: tuple[Counter, ...] = Field((), max_length=limits.MAX_COUNTERS)
    decks: tuple[Deck, ...] = Field((), max_length=limits.MAX_DECKS)
    phases: tuple[FormatPhase, ...] = Field((), max_length=limits.MAX_FORMAT_PHASES)
    silences_out: bool = False
    """Those who are out may not post in the table's talk."""
    unmasks_out: bool = False
    """A player's secrets are shown as they go out."""
    ends_at: Headcount = 1
    """With so few still in, the host is advised to finish."""
    wins_at_parity: Name | None = None
    """A side that has won once it is half of those still in."""

    @property
    def seat_counts(self) -> tuple[int, ...]:
        return tuple(range(self.min_seats, self.max_seats + 1))

    def find_secret(self, name: str) -> Secret:
        """One that the format does not list is only a name."""
        listed = (secret for secret in self.secrets if secret.name == name)
        return next(listed, None) or Secret(name=name)

    def list_secrets(self, seats: int) -> tuple[str, ...]:
        """Those to deal at a table of this size."""
        names = [
            secret.name
            for secret in self.secrets
            if secret.count is not None
            for _copy in range(secret.count + sum(seats >= more for more in secret.more_at))
        ]
        rest = [secret.name for secret in self.secrets if secret.count is None]
        return (*names, *rest * (seats - len(names)))

    @model_validator(mode="after")
    def _check_parts(self) -> Self:
        if self.min_seats > self.max_seats:
            raise ValueError("the fewest seats may not be above the most")
        for parts in (self.secrets, self.counters, self.decks):
            check_distinct(part.name for part in parts)
        if sum(secret.count is None for secret in self.secrets) > 1:
            raise ValueError("only one secret can be for everyone else")
        for seats in self.seat_counts if self.secrets else ():
            if (dealt := len(self.list_secrets(seats))) != seats:
                raise ValueError(f"a table of {seats} would be dealt {dealt} secrets")
        if self.wins_at_parity and all(self.wins_at_parity != each.side for each in self.secrets):
            raise ValueError(f"no secret is on the side “{self.wins_at_parity}”")
        named = {name for phase in self.phases for name in list_counters(phase)}
        if unknown := named - {counter.name for counter in self.counters}:
            raise ValueError(f"a poll names the counter “{min(unknown)}”, which is not listed")
        check_size(self, limits.MAX_FORMAT_SIZE)
        return self


def list_counters(plan: Plan) -> list[str]:
    """The names of those that its polls need."""
    named = (name for poll in plan.polls for name in (poll.up_to_counter, poll.silence.counter))
    return [name for name in named if name]
