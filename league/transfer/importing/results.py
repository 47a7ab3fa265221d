"""Reading a file of past results. Nothing here touches the database."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, tzinfo
from functools import cache
from typing import Self

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import names
from league.standings.sheets import unmark
from league.transfer.importing import columns, dates, numbers
from league.transfer.importing.columns import Line, Row, tidy
from league.transfer.importing.problems import (
    BadCell,
    BadFile,
    Problems,
    list_left_out,
    list_lines,
    list_quoted,
    quote,
)
from league.transfer.importing.roster import Entrant, read_entrant
from league.transfer.importing.sheets import Sheet, open_sheet
from league.transfer.importing.source import Source, limit_rows

COLUMNS = ("player", "chips", "date", "gambler", "game", "season", "place")
NEEDED = COLUMNS[:3]
# In a file with a column for each night, these are the season's totals, and are not imported.
NOT_BY_NIGHT = ("chips", "place")
MAX_TITLE_LENGTH = 60
TOTAL = re.compile(r"(?:total|sum|total chips|chips)\W*", re.IGNORECASE)
SUM = re.compile(r"(?:grand |sub-?)?(?:totals?|sum|average)\W*", re.IGNORECASE)
# A row with the wrong separator. It must be refused, and not dropped as a footer.
SEVERAL_CELLS = re.compile(r"[,;|].*[,;|]")


@dataclass(frozen=True)
class PastResult:
    player: Entrant
    chips: int
    day: date
    game: str
    season: str
    place: int | None
    moment: datetime | None = None
    """If the file gives a time and its offset from UTC."""

    @property
    def written_day(self) -> date:
        return self.moment.date() if self.moment else self.day

    def in_zone(self, zone: tzinfo) -> Self:
        return replace(self, day=self.moment.astimezone(zone).date()) if self.moment else self


def read_results(source: Source, sheet: Sheet | None = None) -> tuple[list[PastResult], list[str]]:
    """The results, and notes on how they were read."""
    sheet = sheet or open_sheet(source, is_results_header)
    found, nights = _find_columns(sheet.header, source)
    rows, notes = columns.list_rows_under(sheet.header, found, sheet.body())
    rows, left_out = _drop_footers(rows, nights)
    notes = [*sheet.notes, *notes, *list_left_out([(row.line, row.text) for row in left_out])]
    if nights:
        notes += _check_totals(rows, nights, source)
        rows = [*_split_by_night(rows, nights)]
    else:
        notes += _check_blanks(rows, sheet.header)
    if not rows:
        raise BadFile(_("There are no results under the header."))
    limit_rows(len(rows))
    day_first = _check_dates(sheet.header, nights, rows, source)
    results, problems, day_of = [], Problems(), cache(dates.read_date)
    for row in rows:
        with problems.on_line(row.line):
            player = read_entrant(row.line, row["player"], row["gambler"])
            chips = numbers.read_chips(row["chips"], source.decimal_mark)
            when = day_of(row["date"], day_first)
            day, moment = (when.date(), when) if isinstance(when, datetime) else (when, None)
            game, season = _read_title(row["game"]), _read_title(row["season"])
            place = numbers.read_place(row["place"])
            results.append(PastResult(player, chips, day, game, season, place, moment))
    problems.refuse_any()
    return results, notes


def is_results_header(header: Line, source: Source) -> bool:
    found = columns.match_columns(header[1], source.columns)
    return {*NEEDED} <= found.keys() or ("player" in found and bool(_find_nights(header, found)))


def _find_columns(header: Line, source: Source) -> tuple[dict[str, int], dict[str, str]]:
    """Where each column is and, if there is one for each night, the date that heads it."""
    if not columns.list_headings(header):
        raise BadFile(_("There is no header. Put one above the results: player, chips, date."))
    found = columns.find_columns(header, source.columns)
    found.pop("number", None)
    if "date" not in found:
        problems = Problems()
        with problems.on_line(header[0]):  # A broken heading may be a night's date.
            columns.require_values(header[0], enumerate(map(tidy, header[1])))
        problems.refuse_any()
    nights = _find_nights(header, found)
    if missing := [name for name in (["player"] if nights else NEEDED) if name not in found]:
        lacking = _("The header has no column called %s.")
        raise columns.ask_for_columns(header, lacking % list_quoted(missing))
    if nights:
        sums = [index for index, cell in enumerate(header[1]) if TOTAL.fullmatch(tidy(cell))]
        found = {name: index for name, index in found.items() if name not in NOT_BY_NIGHT}
        found |= {"total": sums[0]} if len(sums) == 1 else {}
    found |= {f"night {index}": index for index in nights}
    return found, {f"night {index}": day for index, day in nights.items()}


def _find_nights(header: Line, found: dict[str, int]) -> dict[int, str]:
    if "date" in found:
        return {}
    others = ((at, tidy(cell)) for at, cell in enumerate(header[1]) if at not in found.values())
    return {index: heading for index, heading in others if dates.LIKE_A_DATE.search(heading)}


def _drop_footers(rows: list[Row], nights: dict[str, str]) -> tuple[list[Row], list[Row]]:
    """Splits the rows into results and footers: sums, or lines of text that pay nobody."""

    def is_footer(row: Row) -> bool:
        if SUM.fullmatch(row["player"]) and not row["date"]:
            return True
        if nights and not row["player"]:
            return row is rows[-1]  # The nights' sums, with no label.
        filled = [cell for cell in row.cells.values() if cell]
        is_words = filled == [row.text] and not columns.FIGURE.fullmatch(row.text)
        return not filled or (is_words and not SEVERAL_CELLS.search(row.text))

    footers = {row.line for row in rows if is_footer(row)}
    kept = [row for row in rows if row.line not in footers]
    return kept, [row for row in rows if row.line in footers]


def _split_by_night(rows: list[Row], nights: dict[str, str]) -> Iterator[Row]:
    """An empty cell is a night that the player missed."""
    for row in rows:
        shared = {name: row[name] for name in COLUMNS}
        for night, day in nights.items():
            if not _is_blank(row[night]):
                yield Row(row.line, shared | {"chips": row[night], "date": day})


def _check_totals(rows: list[Row], nights: dict[str, str], source: Source) -> Iterator[str]:
    def chips_in(row: Row, *among: str) -> int:
        return sum(numbers.read_chips(row[name], source.decimal_mark) for name in among)

    yield ngettext(
        "%d column is headed by a date, and is read as one night’s chips.",
        "%d columns are headed by dates, and each is read as one night’s chips.",
        len(nights),
    ) % len(nights)
    differing = []
    for row in rows:
        with suppress(BadCell):  # A bad cell under a night is refused later, when it is read.
            if row["total"] and chips_in(row, "total") != chips_in(row, *nights):
                differing.append(row.line)
    if differing:
        yield ngettext(
            "Line %s: The total is not the sum of the nights. Only the nights are paid.",
            "Lines %s: The total is not the sum of the nights. Only the nights are paid.",
            len(differing),
        ) % list_lines(differing)
    elif any(row["total"] for row in rows):
        yield _("The column of totals is not paid. It serves to check the nights.")


def _check_blanks(rows: list[Row], header: Line) -> Iterator[str]:
    blank = [row.line for row in rows if _is_blank(row["chips"])]
    if blank and len(blank) == len(rows) and all(row["date"] for row in rows):
        raise columns.ask_for_columns(header, _("The column of chips is empty."))
    if blank:
        yield ngettext(
            "Line %s has no chips, which counts as 0.",
            "Lines %s have no chips, which counts as 0.",
            len(blank),
        ) % list_lines(blank)


def _check_dates(header: Line, nights: dict[str, str], rows: list[Row], source: Source) -> bool:
    """Whether the day comes first. A night's date that cannot be read is the header's fault."""
    headings = [Row(header[0], {"date": day}) for day in nights.values()]
    day_first = source.day_first
    if day_first is None:
        day_first = dates.is_day_first(headings or rows)
    problems = Problems()
    for heading in headings:
        with problems.on_line(heading.line):
            dates.read_date(heading["date"], day_first)
    problems.refuse_any()
    return day_first


def _is_blank(cell: str) -> bool:
    return cell in numbers.NOTHING


def _read_title(cell: str) -> str:
    if len(cell) > MAX_TITLE_LENGTH or not names.make_name_key(cell).isprintable():
        unfit = _("%s cannot name a game or a season. Use up to 60 visible characters.")
        raise BadCell(unfit % quote(cell))
    return "" if cell in numbers.NOTHING else unmark(cell)
