"""Reading a file of past results. Nothing here touches the database."""

from dataclasses import dataclass
from datetime import date
from functools import cache

from django.utils.translation import gettext as _

from accounts import names
from league.standings.sheets import unmarked
from league.transfer.importing import dates, numbers
from league.transfer.importing.columns import columns_in
from league.transfer.importing.problems import BadCell, BadFile, Problems, on_line, quoted
from league.transfer.importing.roster import Entrant, entrant
from league.transfer.importing.sheets import open_sheet
from league.transfer.importing.source import Source

NEEDED = ("player", "chips", "date")
LONGEST_TITLE = 60


@dataclass(frozen=True)
class PastResult:
    player: Entrant
    chips: int
    day: date
    game: str
    season: str
    place: int | None


def read(source: Source) -> tuple[list[PastResult], list[str]]:
    """The results, and notes on how they were read."""
    sheet = open_sheet(source, {*NEEDED})
    line, headings = sheet.header
    found = columns_in(headings)
    if not found:
        raise BadFile(_("There is no header. Put one above the results: player, chips, date."))
    if missing := [column for column in NEEDED if column not in found]:
        lacking = _("The header has no column called %s.")
        raise BadFile(*(on_line(line, lacking % quoted(column)) for column in missing))
    rows = sheet.rows()
    if not rows:
        raise BadFile(_("There are no results under the header."))
    day_first = dates.is_day_first(rows) if source.day_first is None else source.day_first
    results, problems, day_of = [], Problems(), cache(dates.read)
    for row in rows:
        with problems.on_line(row.line):
            results.append(
                PastResult(
                    entrant(row.line, row["player"], row["gambler"]),
                    numbers.chips(row["chips"], source.decimal_mark),
                    day_of(row["date"], day_first),
                    _title(row["game"]),
                    _title(row["season"]),
                    numbers.place(row["place"]),
                )
            )
    problems.refuse_any()
    return results, sheet.notes


def _title(cell: str) -> str:
    if len(cell) > LONGEST_TITLE or not names.key_of(cell).isprintable():
        unfit = _("%s cannot name a game or a season. Use up to 60 visible characters.")
        raise BadCell(unfit % quoted(cell))
    return "" if cell in numbers.NOTHING else unmarked(cell)
