"""What happened, and who may know it."""

from typing import Final, Literal

from games.engine.phrases import Phrase
from games.engine.values import Value

SPECTATOR: Final = "spectator"
DEALER: Final = "dealer"
EVERYONE: Final = "everyone"

# Two kinds of private remark that the site sends as notices, and pins to the table's page.
YOU_MISSED: Final = "you-missed"
YOU_ARE_OUT: Final = "you-are-out"

Viewer = int | Literal["spectator", "dealer"]


class Event(Value):
    kind: str
    sentence: Phrase
    audience: Literal["everyone"] | tuple[int, ...]

    def reaches(self, viewer: Viewer) -> bool:
        return self.audience == EVERYONE or viewer == DEALER or viewer in self.audience


def announce(kind: str, sentence: Phrase) -> Event:
    return Event(kind=kind, sentence=sentence, audience=EVERYONE)


def whisper(seat: int, kind: str, sentence: Phrase) -> Event:
    return Event(kind=kind, sentence=sentence, audience=(seat,))
