"""What happened, and who may know it."""

from typing import Final, Literal

from games.engine.phrases import Phrase
from games.engine.values import Value

SPECTATOR: Final = "spectator"
DEALER: Final = "dealer"
HOST: Final = "host"
EVERYONE: Final = "everyone"

# Two kinds of private remark that the site sends as notices, and pins to the table's page.
YOU_MISSED: Final = "you-missed"
YOU_ARE_OUT: Final = "you-are-out"

# Two kinds of event that `bluffhouse verify` prints: a draw, and a host's choice in place of one.
DRAWN: Final = "drawn"
CHOSEN: Final = "chosen"

Viewer = int | Literal["spectator", "dealer", "host"]
Mover = int | Literal["host"]
"""A seat or, in a game that has one, the host. Either can also be told something in secret."""


class Topic(Value):
    """A ruleset's own topic for notices. Its `gist` heads them, and a stranger may read that."""

    gist: Phrase


class Event(Value):
    kind: str
    sentence: Phrase
    audience: Literal["everyone"] | tuple[Mover, ...]

    @property
    def hearers(self) -> tuple[Mover | None, ...]:
        """One for each line that it makes in the log, where None is everyone."""
        return (None,) if self.audience == EVERYONE else self.audience

    def reaches(self, viewer: Viewer) -> bool:
        return self.audience == EVERYONE or viewer == DEALER or viewer in self.audience


def announce(kind: str, sentence: Phrase) -> Event:
    return Event(kind=kind, sentence=sentence, audience=EVERYONE)


def whisper(seat: Mover, kind: str, sentence: Phrase) -> Event:
    return Event(kind=kind, sentence=sentence, audience=(seat,))
