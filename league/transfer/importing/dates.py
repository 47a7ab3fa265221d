"""The day on which a result counts. dateutil reads it; the file says which number is the month."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta, timezone, tzinfo

from dateutil import parser
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from league.transfer.importing.columns import Row
from league.transfer.importing.problems import BadCell, BadFile, on_line, quote

# Day and month in figures, before the year: the one spelling that can be read in two ways.
EITHER_WAY = re.compile(
    r"(?<![\d:])(?<!\d[-/.])(\d\d?)(?:st|nd|rd|th)?[-/., ]+(\d\d?)(?:st|nd|rd|th)?[-/., ]+"
    r"'?(?:\d\d){1,2}(?![\d:])|^(\d\d)(\d\d)\d\d\b"
)
# dateutil would take the 25 of 25/03 for a month, and so not see that the year is what is missing.
WITHOUT_A_YEAR = re.compile(r"\d\d?[-/. ]\d\d?\.?")
SERIAL = re.compile(r"\d{5}(?:[.,]\d+)?")
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# A heading that is meant as a date, whether or not it can be read as one.
LIKE_A_DATE = re.compile(
    rf"\d[-/.] ?\d|\d \d+ \d|\b{MONTH}\W*\d|\d(?:st|nd|rd|th)?\W*{MONTH}|^\d{{5,8}}$", re.IGNORECASE
)
# dateutil reads GMT+2 as POSIX does, two hours behind. People and browsers mean ahead.
BEFORE_AN_OFFSET = re.compile(r"(?:GMT|UTC)(?=[-+]\d)", re.IGNORECASE)
YEARS = range(1900, 2200)
# dateutil fills what a date leaves out from a default, so only a whole date reads the same with
# both. Their days are over a week apart, since a weekday alone moves the default on to that day.
DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 15))  # noqa: DTZ001


def is_day_first(rows: Iterable[Row]) -> bool:
    """One date that tells day from month settles the file."""
    telling: dict[bool, Row] = {}
    doubtful = None
    for row in rows:
        first, second = _list_figures(row["date"]) or (0, 0)
        if min(first, second) <= 12 < max(first, second) <= 31:
            telling.setdefault(first > 12, row)
        elif first != second and 0 < min(first, second) <= max(first, second) <= 12:
            doubtful = doubtful or row
    if len(telling) > 1:
        day, month = telling[True], telling[False]
        raise BadFile(
            on_line(day.line, _("%s has the day first.") % quote(day["date"])),
            on_line(month.line, _("%s has the month first.") % quote(month["date"])),
            _("Write every date in the same order."),
        )
    if doubtful and not telling:
        doubt = _("%s is ambiguous, and no date in the file tells the day from the month.")
        sentence = on_line(doubtful.line, doubt % quote(doubtful["date"]))
        raise BadFile(sentence, choice="day_first")
    return True in telling


def read_date(cell: str, day_first: bool) -> date:
    """A day or, if the cell gives its offset from UTC, a moment."""
    if not cell:
        raise BadCell(_("The date is missing."))
    if SERIAL.fullmatch(cell):
        # Spreadsheets count from 1900 or from 1904, and the number does not say which.
        serial = _("%s is a spreadsheet’s count of days. Format the column as dates, and save it.")
        raise BadCell(serial % quote(cell))
    incomplete = _("The date %s needs a day, a month and a year.")
    if WITHOUT_A_YEAR.fullmatch(cell):
        raise BadCell(incomplete % quote(cell))
    figures, text = _list_figures(cell), BEFORE_AN_OFFSET.sub("", cell[:100])
    dayfirst = day_first and bool(figures)
    try:
        moment, other = (
            parser.parse(text, default=default, dayfirst=dayfirst, tzinfos=_find_zone)
            for default in DEFAULTS
        )
    except (ValueError, ArithmeticError):
        raise _make_date_error(cell) from None
    if moment.date() != other.date():
        raise BadCell(incomplete % quote(cell))
    if moment.year not in YEARS:
        raise _make_date_error(cell)
    # dateutil swaps the two when the order asked for gives no date.
    if figures and figures[1 if day_first else 0] != moment.month:
        order = _("%s is no date with the day first.")
        if not day_first:
            order = _("%s is no date with the month first.")
        raise BadCell(order % quote(cell))
    return moment if moment.tzinfo else moment.date()


def spell_date(day: date) -> str:
    """With the month's name, so that a preview shows if day and month were swapped."""
    return date_format(day, "j F Y")


def _find_zone(_name: str | None, offset: int | None) -> tzinfo | None:
    """A name alone, such as CST, may mean several zones, so its day is taken as it is written."""
    return None if offset is None else timezone(timedelta(seconds=offset))


def _list_figures(cell: str) -> tuple[int, ...]:
    found = EITHER_WAY.search(cell[:100])
    return tuple(int(figure) for figure in found.groups() if figure) if found else ()


def _make_date_error(cell: str) -> BadCell:
    return BadCell(_("%s is not a date. Write it like 2024-03-31.") % quote(cell))
