"""What the commands that read a file have in common."""

import codecs
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from games.exceptions import ActionError
from league.transfer.importing.columns import NO_COLUMN
from league.transfer.importing.problems import BadFile, Choice
from league.transfer.importing.source import MAX_BYTES, Source

OPTIONS: dict[Choice, str] = {
    "encoding": "--encoding, such as --encoding cp1250",
    "sheet": "--sheet NAME",
    "day_first": "--day-first or --month-first",
    "decimal_mark": "--decimal-point or --decimal-comma",
    "numbered": "--numbered or --unnumbered",
}


def add_file_arguments(parser: ArgumentParser, columns: Sequence[str]) -> None:
    parser.add_argument("file", type=Path)
    parser.add_argument("--dry-run", action="store_true", help="show it, and change nothing")
    parser.add_argument("--encoding", type=_check_encoding, help="such as cp1250 or mac-roman")
    parser.add_argument("--sheet", help="the sheet of a workbook to read")
    for column in columns:
        meaning = f"the heading of the {column} column, or {NO_COLUMN} to ignore it"
        parser.add_argument(f"--{column}-column", metavar="HEADING", help=meaning)


@contextmanager
def open_source(file: Path, columns: Sequence[str], options: dict[str, Any]) -> Iterator[Source]:
    chosen: dict[str, Any] = {key: options[key] for key in OPTIONS if options.get(key) is not None}
    given = {column: options.get(f"{column}_column") for column in columns}
    chosen["columns"] = {column: heading for column, heading in given.items() if heading}
    flags = OPTIONS | {"columns": ", ".join(f"--{column}-column" for column in columns)}
    try:
        with file.open("rb") as opened:
            content = opened.read(MAX_BYTES + 1)
    except OSError as error:
        raise CommandError(f"{file}: {error.strerror}. Nothing was imported.") from error
    try:
        yield Source(content, file.name, **chosen)
    except ActionError as refusal:
        choice = refusal.choice if isinstance(refusal, BadFile) else None
        advice = f"Settle it with {flags[choice]}. " if choice else ""
        raise CommandError(f"{refusal}\n{advice}Nothing was imported.") from refusal


def _check_encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise ArgumentTypeError(f"no text encoding is called {name}") from None
    return codecs.lookup(name).name.removesuffix("-sig")
