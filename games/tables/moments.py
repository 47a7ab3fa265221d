"""What a game says of a moment, such as a reveal. It is plain data, which the site plays out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from games.engine.phrases import Part

Tone = Literal["", "good", "bad"]


@dataclass(frozen=True)
class Mark:
    """A word that lands at some seats. It takes its tone when the verdict is given."""

    seats: Sequence[int]
    text: Part
    tone: Tone = ""


@dataclass(frozen=True)
class Pass:
    """A card that travels face down."""

    giver: int
    receiver: int | None = None
    """None for a discard."""


@dataclass(frozen=True)
class Beat:
    """One step of a moment. Its parts are played in this order, and any may be left out."""

    caption: Part = ""
    seat: int | None = None
    """Whose beat it is. The seat is lit, and the cards come from it."""
    cards: Sequence[str] = ()
    """They turn over."""
    marks: Sequence[Mark] = ()
    verdict: Part = ""
    tone: Tone = ""
    passes: Sequence[Pass] = ()
    counts: Mapping[int, int] = field(default_factory=dict)
    """By seat, the counts that have changed."""


@dataclass(frozen=True)
class Line:
    """One reason for the viewer's outcome, perhaps with what it did to their count."""

    text: Part
    change: int | None = None


@dataclass(frozen=True)
class Moment:
    title: Part
    beats: Sequence[Beat] = ()
    outcome: Part = ""
    """What it meant for the viewer. It stays until they go on. With none, the moment is brief."""
    tone: Tone = ""
    figure: Part = ""
    """The outcome as a number, in large type."""
    lines: Sequence[Line] = ()
    counts: Sequence[int] = ()
    """By seat, the counts before it, which the felt shows until a beat changes them."""
    details: str = ""
    """The id of an element of the game's own that tells it in full."""
    details_label: Part = ""
