"""Finding the header, and the cells beneath it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import names
from league.standings.titles import fold
from league.transfer.importing.problems import (
    BadCell,
    BadFile,
    Problems,
    list_quoted,
    on_line,
    quote,
)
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
INVISIBLES = dict.fromkeys([0x1A, 0xAD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF])
# A rule under a heading, or the fence around text from a chat.
RULED = re.compile(r"[-=: ]*|```\w*|\[/?code\]", re.IGNORECASE)
FIGURE = re.compile(r"[-+−(#]?\d+(?:[.,]\d+)?\)?")
# What a spreadsheet shows in place of a value.
ERROR = re.compile(r"#[A-Z/0_]+[!?]|#N/A|#{3,}|Err:\d{3}")
UNCALCULATED = "#UNCALCULATED!"
# As the heading of a column, says that the file has none.
NO_COLUMN = "-"


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[str, str]
    text: str = ""
    """The whole line, for a note."""

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


def tidy(cell: str) -> str:
    return names.tidy_name(cell.translate(INVISIBLES))


def match_columns(cells: Sequence[str], chosen: Mapping[str, str]) -> dict[str, int]:
    """Where each column is. A heading that the dealer chose comes before the usual ones."""
    found = [_read_heading(cell) for cell in cells]
    wanted = {column: _read_heading(each) for column, each in chosen.items() if each != NO_COLUMN}
    usual = {
        column: found.index(heading)
        for column, headings in HEADINGS.items()
        for heading in reversed(headings)
        if heading in found and column not in chosen and heading not in wanted.values()
    }
    return usual | {column: found.index(each) for column, each in wanted.items() if each in found}


def rate_header(cells: Sequence[str], chosen: Mapping[str, str]) -> tuple[int, int]:
    """Highest for the line most like a header: by its known columns, and then by its words."""
    known = match_columns(cells, chosen)
    words = sum(bool(cell) and not FIGURE.fullmatch(cell) for cell in map(tidy, cells))
    # One known word alone may be a title's "Season", or a row's "No".
    return len(known) if len(known) > 1 or "player" in known else 0, words


def list_headings(header: Line) -> list[str]:
    """Empty if the line that looks most like a header is only a row of data."""
    cells = [cell for cell in map(tidy, header[1]) if cell]
    is_a_row = any(map(FIGURE.fullmatch, cells)) and not rate_header(cells, {})[0]
    return [] if is_a_row else cells


def find_columns(header: Line, chosen: Mapping[str, str]) -> dict[str, int]:
    """As `match_columns`, but refuses a header that leaves any doubt."""
    line, cells = header
    columns, found = match_columns(cells, chosen), [_read_heading(cell) for cell in cells]
    for column, heading in chosen.items():
        if heading != NO_COLUMN and column not in columns:
            raise ask_for_columns(header, _("No column is headed %s.") % quote(heading))
    for column, index in columns.items():
        if found.count(found[index]) > 1:
            twice = _("Two columns are headed “%s”. Rename one of them.")
            raise BadFile(on_line(line, twice % chosen.get(column, column)))
        if [*columns.values()].count(index) > 1:
            raise ask_for_columns(header, _("%s is chosen twice.") % quote(cells[index]))
    return columns


def ask_for_columns(header: Line, doubt: str) -> BadFile:
    question = _("Which column is which? The headings are %s.") % list_quoted(list_headings(header))
    return BadFile(on_line(header[0], doubt), question, choice="columns")


def list_rows_under(
    header: Line, columns: Mapping[str, int], lines: Iterable[Line]
) -> tuple[list[Row], list[str]]:
    """The rows without empty ones, ruled lines and the header where it is repeated, and notes."""
    found = [_read_heading(cell) for cell in header[1]]
    rows: list[Row] = []
    problems, used = Problems(), set[int]()
    for line, cells in skip_blanks(lines):
        own = {name: tidy(cells[at]) for name, at in columns.items() if at < len(cells)}
        row = Row(line, own, tidy(" ".join(cells)))
        if not all(_read_heading(row[name]) == found[at] for name, at in columns.items()):
            with problems.on_line(line):
                require_values(line, {at: row[name] for name, at in columns.items()}.items())
            rows.append(row)
            limit_rows(len(rows))
            used.update(index for index, cell in enumerate(cells) if cell.strip())
    problems.refuse_any()
    return rows, [*_note_ignored(header, columns, used)]


def require_values(line: int, cells: Iterable[tuple[int, str]]) -> None:
    """Refuses a spreadsheet's error or an uncalculated formula. Each cell comes with its index."""
    for index, cell in cells:
        if cell == UNCALCULATED:
            unsaved = _(
                "Cell %s is a formula with no stored value. Open the file in a spreadsheet, and "
                "save it again."
            )
            raise BadCell(unsaved % f"{_name_column(index)}{line}")
        if ERROR.fullmatch(cell):
            broken = _("Cell %(cell)s shows the error %(error)s. Mend it in the spreadsheet.")
            raise BadCell(broken % {"cell": f"{_name_column(index)}{line}", "error": quote(cell)})


def skip_blanks(lines: Iterable[Line]) -> Iterator[Line]:
    """Ruled lines and code fences count as blank."""
    return (line for line in lines if not RULED.fullmatch(tidy("".join(line[1]))))


def _note_ignored(header: Line, columns: Mapping[str, int], used: set[int]) -> Iterator[str]:
    headed = {index: heading for index, heading in enumerate(map(tidy, header[1])) if heading}
    ignored = [
        quote(headed[index]) if index in headed else _("%s (no heading)") % _name_column(index)
        for index in sorted({*headed, *used} - {*columns.values()})
    ]
    if ignored:
        note = ngettext(
            "This column is ignored: %s.", "These columns are ignored: %s.", len(ignored)
        )
        yield note % ", ".join(ignored)


def _name_column(index: int) -> str:
    """As a spreadsheet names its columns."""
    more, last = divmod(index, 26)
    return (_name_column(more - 1) if more else "") + ascii_uppercase[last]


def _read_heading(cell: str) -> str:
    return fold(cell[:100].replace("#", "number")) or tidy(cell[:100])
