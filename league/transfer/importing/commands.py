"""What the commands that import have in common."""

import codecs
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from django.core.management.base import CommandError
from tqdm import tqdm

from games.exceptions import ActionError, Conflict
from games.moderation.models import Work
from games.moderation.work import advance_work, is_under_way
from league.standings import ledger
from league.transfer.importing.columns import NO_COLUMN
from league.transfer.importing.problems import BadFile, Choice
from league.transfer.importing.source import MAX_BYTES, Source

Answer = TypeVar("Answer")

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


def _finish_work() -> None:
    """Does what is left of the ledger's long work, with a bar if someone is watching."""
    if not is_under_way(ledger.LANE):
        return
    with tqdm(disable=None, leave=False, unit="step") as bar:

        def report(work: Work) -> None:
            bar.total, bar.desc = work.steps, str(work.title)
            bar.update(work.done - bar.n)

        advance_work(ledger.LANE, report=report)


def work_through(action: Callable[[], Answer]) -> Answer:
    """A command waits for earlier work, where a page refuses, and for its own."""
    while True:
        _finish_work()
        try:
            answer = action()
        except Conflict as refusal:
            if refusal.code != "work_under_way":
                raise
        else:
            _finish_work()
            return answer


def _check_encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise ArgumentTypeError(f"no text encoding is called {name}") from None
    return codecs.lookup(name).name.removesuffix("-sig")
