"""A table of figures for a spreadsheet or a forum. Whatever a name holds, it stays text."""

import csv
import io
import re
import string
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from itertools import chain, islice
from unicodedata import bidirectional

Cell = str | int | float | date | None
ROWS_IN_A_PIECE = 1000

# What a spreadsheet may read as a formula, a number, a date or a boolean: anything that does not
# begin with a letter, "TRUE", or "Mar 5".
NOT_TEXT = re.compile(
    r"[\W\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d", re.I
)
# Where the list separator is a semicolon, a spreadsheet may begin a new cell inside a name.
FORMULA_WITHIN = re.compile(r"""(?<=[;\t\r\n])(?=[\s"]*[-=+@])""")
MARKED_WITHIN = re.compile(r"""(?<=;)'(?=[\s"]*[-=+@])""")
MARKDOWN = str.maketrans({mark: f"\\{mark}" for mark in string.punctuation})
# BBCode has no escape that all forums know, so brackets are replaced by full-width ones.
BBCODE = str.maketrans("[]", "［］")


@dataclass(frozen=True)
class Sheet:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    """A line to go under the title, in text for a forum."""

    def as_markdown(self) -> str:
        header, *rows = self._words(MARKDOWN)
        lines = (f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])
        note = [_format_cell(self.note, MARKDOWN), ""] if self.note else []
        return "\n".join([f"**{_format_cell(self.title, MARKDOWN)}**", "", *note, *lines])

    def as_bbcode(self) -> str:
        """A code block: not every forum has tables, and there a name makes no link or smiley."""
        rows = self._words(BBCODE)
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
        note = [_format_cell(self.note, BBCODE), ""] if self.note else []
        title = f"[b]{_format_cell(self.title, BBCODE)}[/b]"
        return "\n".join([title, "[code]", *note, *lines, "[/code]"])

    def _words(self, escapes: dict[int, str] | dict[int, int]) -> list[list[str]]:
        return [[_format_cell(cell, escapes) for cell in row] for row in [self.header, *self.rows]]


def stream_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> Iterator[str]:
    """With the byte order mark by which Excel knows UTF-8."""
    yield "\N{BYTE ORDER MARK}"
    lines = chain([header], rows)
    while batch := [*islice(lines, ROWS_IN_A_PIECE)]:
        file = io.StringIO()
        csv.writer(file).writerows(
            [_escape_text(cell) if isinstance(cell, str) else cell for cell in row] for row in batch
        )
        yield file.getvalue()


def unmark(cell: str) -> str:
    """Without the apostrophes that kept it text in a spreadsheet."""
    is_marked = cell.startswith("'") and NOT_TEXT.match(cell[1:])
    return MARKED_WITHIN.sub("", cell[1:] if is_marked else cell)


@lru_cache(maxsize=4096)
def _escape_text(cell: str) -> str:
    text = FORMULA_WITHIN.sub("'", cell)
    return f"'{text}" if NOT_TEXT.match(text) else text


def _format_cell(cell: Cell, escapes: dict[int, str] | dict[int, int]) -> str:
    if not isinstance(cell, str):
        return "" if cell is None else str(cell)
    word = " ".join(cell.split()).translate(escapes)
    # Without the mark, the figures after an Arabic or a Hebrew name would run backwards too.
    runs_leftwards = any(bidirectional(letter) in ("R", "AL") for letter in word)
    return f"{word}\N{LEFT-TO-RIGHT MARK}" if runs_leftwards else word
