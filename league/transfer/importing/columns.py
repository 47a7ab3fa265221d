"""Finding the header, and the cells beneath it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts import names
from league.transfer.importing.problems import BadFile, on_line
from league.transfer.importing.source import limit_rows

Line = tuple[int, Sequence[str]]
"""Its number in the file, and its cells."""

HEADER_WITHIN = 100
# What each column may be headed. Of several in one file, the earliest here is taken.
HEADINGS = {
    "player": ("player", "playername", "username", "name"),
    "chips": ("chips", "pokerchips", "chipswon"),
    "date": ("date", "dateplayed"),
    "gambler": ("gambler", "gamblernumber", "gamblerno"),
    # A roster's gambler number. Among results it is more likely to count the rows.
    "number": ("number", "no", "nr"),
    "game": ("game",),
    "season": ("season",),
    "place": ("place",),
}
# These draw nothing, and come along with text copied from a web page.
STOWAWAYS = dict.fromkeys([0x1A, 0xAD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF])
# A rule under a heading, or the fence around text from a chat.
RULED = re.compile(r"[-=: ]*|```\w*|\[/?code\]", re.IGNORECASE)


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


def tidy(cell: str) -> str:
    return names.tidy(cell.translate(STOWAWAYS))


def folded(text: str) -> str:
    """Its letters and digits alone, in one case."""
    return "".join(filter(str.isalnum, names.key_of(text))).replace("ʼ", "")


def columns_in(cells: Sequence[str]) -> dict[str, int]:
    found = [_heading(cell) for cell in cells]
    return {
        column: found.index(heading)
        for column, headings in HEADINGS.items()
        for heading in reversed(headings)
        if heading in found
    }


def rows_under(header: Line, lines: Iterable[Line]) -> list[Row]:
    """Leaves out empty rows, ruled lines, and the header where it is repeated."""
    number, headings = header
    columns, found = columns_in(headings), [_heading(cell) for cell in headings]
    for column, index in columns.items():
        if found.count(found[index]) > 1:
            twice = _("Two columns are headed “%s”. Rename one of them.") % column
            raise BadFile(on_line(number, twice))
    rows: list[Row] = []
    for line, cells in filled(lines):
        row = Row(line, {name: tidy(cells[at]) for name, at in columns.items() if at < len(cells)})
        if not all(_heading(row[name]) == found[at] for name, at in columns.items()):
            rows.append(row)
            limit_rows(len(rows))
    return rows


def filled(lines: Iterable[Line]) -> Iterator[Line]:
    return (line for line in lines if not RULED.fullmatch(tidy("".join(line[1]))))


def _heading(cell: str) -> str:
    return folded(cell[:100].replace("#", "number"))
