"""Reading a roster: a list from a forum, or a table with `gambler` and `player`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import names
from league.standings.sheets import unmark
from league.transfer.importing import columns, numbers
from league.transfer.importing.columns import FIGURE, Line, Row, skip_blanks, tidy
from league.transfer.importing.problems import (
    BadCell,
    BadFile,
    Problems,
    list_left_out,
    list_lines,
    on_line,
    quote,
)
from league.transfer.importing.sheets import Sheet, open_sheet
from league.transfer.importing.source import Source, limit_rows

COLUMNS = ("player", "gambler")
MARKUP = re.compile(
    r"\[/?(?:[biu*]|center|code|colou?r|font|list|quote|size|spoiler|url|user)(?:=[^\]]*)?\]"
    r"|\*\*|^[-*•] ",
    re.IGNORECASE,
)
NUMBER_FIRST = re.compile(
    r"(?:gambler ?)?(?:#|no\.?)? ?(?P<gambler>\d+)(?: ?[-–—:.),;|=]+ ?| |$)@?(?P<player>.*)",
    re.IGNORECASE,
)
NUMBER_LAST = re.compile(
    r"@?(?P<player>.+?)(?:[-–—:,;|( ]+(?:gambler ?)?#|[,;|] ?| \()(?P<gambler>\d+)\)?",
    re.IGNORECASE,
)
HEADING = re.compile(r":$|^#+ |^sep=|\b(?:roster|gamblers|players|members|league)\b", re.IGNORECASE)
FOOTER = re.compile(
    r"\b(?:updated|edited|posted|revised|exported|generated|printed|as of)\b.*[\d ]"
    r"|^\W*(?:totals?|count|sum)\b\W*(?:\d|$)|^\W*(?:source|notes?):|^\W*end of\b"
    r"|\b\d+ (?:players|members|gamblers)\b|^©",
    re.IGNORECASE,
)
# "50 Cent" or "8-Ball": nothing in the line itself says whether that is a gambler number.
BARE_NUMBER = re.compile(r"\d+[- ][^\W\d]")
MAYBE_NUMBERED = re.compile(rf"(?!0){BARE_NUMBER.pattern}.*")


@dataclass(frozen=True)
class Entrant:
    line: int
    name: str
    key: str
    number: int | None


def read_entrant(line: int, name: str, number: str) -> Entrant:
    if not name:
        raise BadCell(_("The player’s name is missing."))
    name = unmark(name)
    return Entrant(line, name, names.make_name_key(name), numbers.read_gambler_number(number))


def read_roster(source: Source, sheet: Sheet | None = None) -> tuple[list[Entrant], list[str]]:
    """Who is on the roster, and notes on how it was read."""
    sheet = sheet or open_sheet(source, is_roster_header)
    found, notes = columns.find_columns(sheet.header, source.columns), [*sheet.notes]
    if "player" in found:
        rows = _read_table(sheet, found, notes)
    else:
        _refuse_a_table(sheet)
        rows = _read_list(sheet.plain_lines(), notes)
    left_out = []
    while len(rows) > 1 and _is_footer(rows[-1]):
        left_out.append(rows.pop())
    notes += list_left_out([(row.line, row.text) for row in left_out])
    if not rows:
        raise BadFile(_("There is nobody on the roster. Write lines like Gambler #04: Dana."))
    entrants, problems = [], Problems()
    for row in _settle_numbers(rows, source.numbered, notes):
        with problems.on_line(row.line):
            entrants.append(read_entrant(row.line, row["player"], row["gambler"]))
    problems.refuse_any()
    return entrants, notes


def is_roster_header(header: Line, source: Source) -> bool:
    return "player" in columns.match_columns(header[1], source.columns)


def _read_table(sheet: Sheet, found: dict[str, int], notes: list[str]) -> list[Row]:
    if "gambler" not in found and "number" in found:
        found["gambler"] = found["number"]
        heading = tidy(sheet.header[1][found["number"]])
        notes.append(_("The column %s is read as gambler numbers.") % quote(heading))
    wanted = {name: found[name] for name in sorted(found, key=found.__getitem__) if name in COLUMNS}
    rows, ignored = columns.list_rows_under(sheet.header, wanted, sheet.body())
    notes += ignored
    if "gambler" in wanted:
        return [replace(row, text=tidy(" ".join(row.cells.values())) or row.text) for row in rows]
    return [_split(row.line, row["player"]) if row["player"] else row for row in rows]


def _refuse_a_table(sheet: Sheet) -> None:
    """Refuses a table with no player column. Read as a list, each row would become a name."""
    lines = [[*filter(None, map(tidy, cells))] for _line, cells in skip_blanks(sheet.split_lines())]
    headings = columns.list_headings(sheet.header)
    is_wide = 2 * sum(len(cells) > 2 for cells in lines) > len(lines)
    has_figures = 2 * sum(len(cells) > 1 and any(map(FIGURE.fullmatch, cells)) for cells in lines)
    is_headed = len(headings) > 1 and not HEADING.search(" ".join(headings))
    if (is_wide and len(headings) > 1) or (is_headed and has_figures >= len(lines)):
        doubt = _("This looks like a table, but no column is headed “player”.")
        raise columns.ask_for_columns(sheet.header, doubt)
    if is_wide:
        raise BadFile(_("This looks like a table. Put a header above it: gambler, player."))


def _read_list(lines: Iterable[Line], notes: list[str]) -> list[Row]:
    rows: list[Row] = []
    problems = Problems()
    for line, cells in skip_blanks(lines):
        with problems.on_line(line):
            columns.require_values(line, enumerate(map(tidy, cells)))
        text = tidy(MARKUP.sub("", _join(cells)[:500])).strip(",; ")
        if text.startswith('"') and text.endswith('"'):  # A spreadsheet's one column.
            text = text[1:-1].replace('""', '"')
        row = _split(line, text)
        if not row["gambler"] and (text.endswith(":") or (not rows and HEADING.search(text))):
            notes.append(on_line(line, _("%s is taken for a heading.") % quote(text)))
        elif text:
            rows.append(row)
        limit_rows(len(rows) + len(notes))
    problems.refuse_any()
    return rows


def _join(cells: Iterable[str]) -> str:
    """A figure in a cell of its own stays apart from the name."""
    parts = [*filter(None, map(tidy, cells))]
    return ("|" if len(parts) == 2 and any(map(str.isdecimal, parts)) else " ").join(parts)


def _split(line: int, text: str) -> Row:
    found = NUMBER_FIRST.fullmatch(text[:500]) or NUMBER_LAST.fullmatch(text[:500])
    cells = found.groupdict() if found else {"player": text.removeprefix("@")}
    if found and MAYBE_NUMBERED.fullmatch(text):
        cells["whole"] = text
    return Row(line, cells, text)


def _is_footer(row: Row) -> bool:
    is_numbered = row["player"] and numbers.GAMBLER.fullmatch(row["gambler"]) and not row["whole"]
    if is_numbered and row["player"].casefold() != "total":
        return False
    words = len(row.text.split())
    is_no_name = (
        len(row.text) > names.MAX_NAME_LENGTH or "@" in row.text[1:] or not any(row.cells.values())
    )
    is_a_sentence = words > 4 or (words > 2 and (is_no_name or row.text.endswith((".", "!"))))
    return bool(FOOTER.search(row.text)) or (is_a_sentence and not row["whole"])


def _settle_numbers(rows: list[Row], numbered: bool | None, notes: list[str]) -> list[Row]:
    """The other lines say whether "50 Cent" is a name, or gambler 50."""
    doubtful = [row for row in rows if row["whole"]]
    if not doubtful:
        return rows
    if numbered is None:
        # If every line has this shape, as in "09 Bo" and "10 Cy", the list is numbered.
        if len(rows) > 1 and all(BARE_NUMBER.match(row.text) and row["gambler"] for row in rows):
            numbered = True
        elif not any(row["gambler"] and not row["whole"] for row in rows) and (
            len(doubtful) == 1 or 2 * len(doubtful) < len(rows)
        ):
            numbered = False
        elif _are_consecutive(rows):
            numbered = True
        else:
            doubt = _("%s may be a name, or a gambler number and a name.")
            first = doubtful[0]
            raise BadFile(on_line(first.line, doubt % quote(first.text)), choice="numbered")
    if numbered:
        return rows
    lines = [row.line for row in doubtful]
    note = ngettext(
        "Line %s begins with a figure, which is read as part of the name.",
        "Lines %s begin with figures, which are read as parts of the names.",
        len(lines),
    )
    notes.append(note % list_lines(lines))
    return [Row(row.line, {"player": row["whole"]}) if row["whole"] else row for row in rows]


def _are_consecutive(rows: list[Row]) -> bool:
    """Whether each figure in doubt is one more than the number above it, as 10 is after 09."""
    given = [row for row in rows if row["gambler"].isdecimal()]
    above = [0, *(int(row["gambler"]) for row in given)]
    pairs = zip(given, above, strict=False)
    return all(int(row["gambler"]) == last + 1 for row, last in pairs if row["whole"])
