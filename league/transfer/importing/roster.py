"""Reading a roster: a list from a forum, or a table with `gambler` and `player`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts import names
from league.standings.sheets import unmarked
from league.transfer.importing import numbers
from league.transfer.importing.columns import Line, Row, columns_in, filled, tidy
from league.transfer.importing.problems import BadCell, BadFile, Problems, on_line, quoted
from league.transfer.importing.sheets import open_sheet
from league.transfer.importing.source import Source, limit_rows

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


@dataclass(frozen=True)
class Entrant:
    line: int
    name: str
    key: str
    number: int | None


def entrant(line: int, name: str, number: str) -> Entrant:
    if not name:
        raise BadCell(_("The player’s name is missing."))
    name = unmarked(name)
    return Entrant(line, name, names.key_of(name), numbers.gambler(number))


def read(source: Source) -> tuple[list[Entrant], list[str]]:
    """Who is on the roster, and notes on how it was read."""
    sheet = open_sheet(source, {"player"})
    columns, notes = columns_in(sheet.header[1]), [*sheet.notes]
    if "player" not in columns:
        rows = _listed(sheet.plain_lines(), notes)
    elif not {"gambler", "number"} & columns.keys():
        rows = [_split(row.line, row["player"]) for row in sheet.rows()]
    else:
        rows = sheet.rows()
    if not rows:
        raise BadFile(_("There is nobody on the roster. Write lines like Gambler #04: Dana."))
    entrants, problems = [], Problems()
    for row in rows:
        with problems.on_line(row.line):
            number = row.cells.get("gambler", row["number"])
            entrants.append(entrant(row.line, row["player"], number))
    problems.refuse_any()
    return entrants, notes


def _listed(lines: Iterable[Line], notes: list[str]) -> list[Row]:
    rows: list[Row] = []
    for line, cells in filled(lines):
        text = tidy(MARKUP.sub("", tidy(" ".join(cells))[:500])).strip(",; ")
        if text.startswith('"') and text.endswith('"'):  # A spreadsheet's one column.
            text = text[1:-1].replace('""', '"')
        row = _split(line, text)
        if not row["gambler"] and (text.endswith(":") or (not rows and HEADING.search(text))):
            notes.append(on_line(line, _("%s is taken for a heading.") % quoted(text)))
        elif text:
            rows.append(row)
        limit_rows(len(rows) + len(notes))
    return rows


def _split(line: int, text: str) -> Row:
    found = NUMBER_FIRST.fullmatch(text[:500]) or NUMBER_LAST.fullmatch(text[:500])
    return Row(line, found.groupdict() if found else {"player": text.removeprefix("@")})
