"""Reading a record from a file that anyone may have written."""

import json
from pathlib import Path

from pydantic import ValidationError

from games.engine.malformed import explain
from games.engine.record import FORMAT, Record

LARGEST_MB = 16
LONGEST_LINE = 400


class Unverified(Exception):
    """Why a record proves nothing, in one line that is safe to print."""

    def __init__(self, why: str) -> None:
        line = "".join(each if each.isprintable() else "?" for each in why[:LONGEST_LINE])
        super().__init__(line + "..." * (len(why) > LONGEST_LINE))


def read_record(path: Path) -> Record:
    largest = LARGEST_MB * 2**20
    try:
        with path.open("rb") as file:
            content = file.read(largest + 1)
    except OSError as error:
        raise Unverified(f"The file cannot be read: {error.strerror}: {path}") from error
    if len(content) > largest:
        raise Unverified(f"The file is too large: a record has at most {LARGEST_MB} MB.")
    if not content:
        raise Unverified("The file is empty. Download the record again.")
    try:
        # Given bytes, this takes UTF-8, UTF-16 and UTF-32, with or without a byte order mark.
        return _record_in(json.loads(content))
    except RecursionError as error:
        raise Unverified("The file is nested too deeply to be a record.") from error
    except ValidationError as error:
        raise Unverified(f"The record is damaged: {explain(error.errors())}") from error
    except ValueError as error:
        raise Unverified(f"The file is damaged, or is not JSON: {error}.") from error


def _record_in(data: object) -> Record:
    if not isinstance(data, dict) or "format" not in data:
        raise Unverified("The file is not a game's record: it names no format.")
    if (named := json.dumps(data["format"])) != str(FORMAT):
        raise Unverified(f"The record's format is {named}, and this Bluffhouse reads {FORMAT}.")
    # Only from JSON text does a strict model take a list for a tuple.
    return Record.model_validate_json(json.dumps(data), strict=True)
