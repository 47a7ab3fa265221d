"""A finished game in full, enough to replay it with only its ruleset, and its file."""

import hashlib
import json
from pathlib import Path
from typing import Annotated, Final, Literal, Self

from pydantic import Field, ValidationError

from games.engine.events import Mover
from games.engine.game import Played
from games.engine.malformed import explain_errors
from games.engine.phrases import Grid, Phrase, Shown
from games.engine.results import Result
from games.engine.values import Json, Value

FORMAT: Final = 1
Hex256 = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
MAX_RECORD_MB = 16
MAX_LINE_LENGTH = 400


def make_fingerprint(secret: str) -> str:
    """Of the secret's text and not its bytes, so that `sha256sum` can check it."""
    return hashlib.sha256(secret.encode()).hexdigest()


def describe_outcome(result: Result) -> Json:
    return result.model_dump(mode="json", exclude={"statistics", "side", "is_entered"})


class Substitution(Value):
    seat: int
    leaver: str
    substitute: str


class Told(Value):
    """An event without its wording, which a later release may improve. Each list is sorted."""

    to: Mover | None
    """A seat, the host or, with none, everyone."""
    kind: str
    cards: tuple[str, ...]
    seats: tuple[int, ...]
    numbers: tuple[int, ...]

    @classmethod
    def of(cls, to: Mover | None, kind: str, sentence: Phrase) -> Self:
        parts = [part.marked if isinstance(part, Grid) else part for part in sentence.leaves()]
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


def make_printable(text: str) -> str:
    """A record is a stranger's file, and must not steer the terminal."""
    return "".join(each if each.isprintable() else "?" for each in text)


class Unverified(Exception):
    """Why a record proves nothing, in one line that is safe to print."""

    def __init__(self, why: str) -> None:
        line = make_printable(why[:MAX_LINE_LENGTH])
        super().__init__(line + "..." * (len(why) > MAX_LINE_LENGTH))


def read_record(path: Path) -> Record:
    largest = MAX_RECORD_MB * 2**20
    try:
        with path.open("rb") as file:
            content = file.read(largest + 1)
    except OSError as error:
        raise Unverified(f"The file cannot be read: {error.strerror}: {path}") from error
    if len(content) > largest:
        raise Unverified(f"The file is too large: a record has at most {MAX_RECORD_MB} MB.")
    if not content:
        raise Unverified("The file is empty. Download the record again.")
    try:
        # Given bytes, this takes UTF-8, UTF-16 and UTF-32, with or without a byte order mark.
        return _parse_record(json.loads(content))
    except RecursionError as error:
        raise Unverified("The file is nested too deeply to be a record.") from error
    except ValidationError as error:
        raise Unverified(f"The record is damaged: {explain_errors(error.errors())}") from error
    except ValueError as error:
        raise Unverified(f"The file is damaged, or is not JSON: {error}.") from error


def _parse_record(data: object) -> Record:
    if not isinstance(data, dict) or "format" not in data:
        raise Unverified("The file is not a game's record: it names no format.")
    if (named := json.dumps(data["format"])) != str(FORMAT):
        raise Unverified(f"The record's format is {named}, and this Bluffhouse reads {FORMAT}.")
    # Only from JSON text does a strict model take a list for a tuple.
    return Record.model_validate_json(json.dumps(data), strict=True)
