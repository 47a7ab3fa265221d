"""A finished game in full: enough to replay it with nothing but its ruleset.

docs/fair-deal.md describes it for other programs.
"""

import hashlib
import json
from collections.abc import Iterator
from typing import Annotated, Final, Literal, Self

from pydantic import Field

from games.engine.game import Played
from games.engine.phrases import Part, Phrase, Shown
from games.engine.results import Result
from games.engine.values import Json, Value

FORMAT: Final = 1

Hex256 = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]


def fingerprint_of(secret: str) -> str:
    """Of the secret's text and not its bytes, so that `sha256sum` can check it."""
    return hashlib.sha256(secret.encode()).hexdigest()


def outcome(result: Result) -> Json:
    return result.model_dump(mode="json", exclude={"statistics"})


class Substitution(Value):
    seat: int
    leaver: str
    substitute: str


class Told(Value):
    """An event without its wording, which a later release may improve. Each list is sorted."""

    to: int | None
    """A seat or, with none, everyone."""
    kind: str
    cards: tuple[str, ...]
    seats: tuple[int, ...]
    numbers: tuple[int, ...]

    @classmethod
    def of(cls, to: int | None, kind: str, sentence: Phrase) -> Self:
        parts = [*_parts(sentence)]
        return cls(
            to=to,
            kind=kind,
            cards=tuple(sorted(part.card for part in parts if isinstance(part, Shown))),
            seats=tuple(sorted(sentence.seats())),
            numbers=tuple(sorted(part for part in parts if isinstance(part, int))),
        )


class Record(Value):
    format: Literal[1] = FORMAT
    id: str
    game: str
    version: int
    options: Json
    players: tuple[str, ...]
    """By seat, at the end."""
    joined: tuple[str, ...]
    """Those who were dealt in, in joining order."""
    substitutions: tuple[Substitution, ...]
    fingerprint: Hex256
    secret: Hex256
    inputs: tuple[Played, ...]
    events: tuple[Told, ...]
    """From the table's log, as it was written during play."""
    state: Json
    """As the table stored it at the end, and shows it with all hands open."""
    result: Json
    checksum: str

    def sealed(self) -> Self:
        """With a checksum, which shows an edit that a replay cannot, as to a move taken back."""
        rest = self.model_dump(mode="json", exclude={"checksum"})
        text = json.dumps(rest, sort_keys=True, separators=(",", ":"))
        return self.but(checksum=hashlib.sha256(text.encode()).hexdigest())


def _parts(sentence: Phrase) -> Iterator[Part]:
    for part in sentence.parts.values():
        yield from _parts(part) if isinstance(part, Phrase) else [part]
