"""xlsx files."""

import io
import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from itertools import islice
from typing import Any
from zipfile import ZipFile

from django.utils.translation import gettext as _

from league.transfer.importing.columns import (
    HEADER_WITHIN,
    Line,
    Row,
    columns_in,
    filled,
    rows_under,
)
from league.transfer.importing.problems import BadFile, quoted
from league.transfer.importing.source import MOST_ROWS, Source, limit_rows

SIGNATURE = b"PK\x03\x04"
MOST_UNPACKED = 50 * 1024 * 1024
LAST_ROW, LAST_COLUMN = 1_048_576, 100
ENOUGH_TO_REFUSE = MOST_ROWS + HEADER_WITHIN + 1


class Workbook:
    """The one sheet that has the needed columns or, if none has, the nearest to it."""

    def __init__(self, source: Source, needed: set[str]) -> None:
        from openpyxl import load_workbook  # Large, and seldom needed.

        try:
            _refuse_a_bomb(source.content)
            # openpyxl warns of each feature that it skips, such as a drop-down list.
            with (
                warnings.catch_warnings(action="ignore"),
                closing(load_workbook(io.BytesIO(source.content), True, data_only=True)) as book,
            ):
                sheet = _choose(book.worksheets, source.sheet, needed)
                self.header = _header_of(sheet)
                self.lines = [*islice(filled(_lines(sheet, LAST_ROW)), ENOUGH_TO_REFUSE)]
        except BadFile:
            raise
        except Exception as error:  # A damaged workbook may raise anything.
            damaged = _("The file is damaged, or not an xlsx workbook. Save it as xlsx or CSV.")
            raise BadFile(damaged) from error
        limit_rows(len(self.lines) - HEADER_WITHIN)
        self.notes: list[str] = []

    def rows(self) -> list[Row]:
        return rows_under(self.header, (line for line in self.lines if line[0] > self.header[0]))

    def plain_lines(self) -> Iterator[Line]:
        return iter(self.lines)


def _refuse_a_bomb(content: bytes) -> None:
    # ZipFile reads no more of a member than the size declared here.
    with ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED:
            raise BadFile(_("The workbook unpacks to over 50 MB. Save the results alone as CSV."))


def _choose(sheets: list[Any], wanted: str, needed: set[str]) -> Any:
    if wanted:
        named = [sheet for sheet in sheets if sheet.title.strip().lower() == wanted.lower()]
        if not named:
            missing = _("No sheet is called %(name)s. The workbook has %(sheets)s.")
            parts = {"name": quoted(wanted), "sheets": _titles(sheets)}
            raise BadFile(missing % parts, choice="sheet")
        return named[0]
    found = {s: columns_in(_header_of(s)[1]) for s in sheets if s.sheet_state == "visible"}
    fitting = [sheet for sheet, columns in found.items() if needed <= columns.keys()]
    if len(fitting) > 1:
        several = _("Several sheets have the columns: %s. Import them one at a time.")
        raise BadFile(several % _titles(fitting), choice="sheet")
    return max(fitting or found, key=lambda sheet: len(found[sheet]))


def _titles(sheets: list[Any]) -> str:
    return ", ".join(quoted(sheet.title) for sheet in sheets)


def _header_of(sheet: Any) -> Line:
    top = _lines(sheet, HEADER_WITHIN)
    return max(top, key=lambda line: len(columns_in(line[1])), default=(1, []))


def _lines(sheet: Any, last: int) -> Iterator[Line]:
    sheet.reset_dimensions()  # Some programs write a wrong size, which would cut the sheet short.
    rows = islice(sheet.iter_rows(max_col=LAST_COLUMN, values_only=True), last)
    for number, values in enumerate(rows, start=1):
        if values.count(None) < len(values):
            yield number, ["" if value is None else _as_typed(value) for value in values]


def _as_typed(value: object) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, float):
        # Six places drop a formula's rounding error, and cannot be taken for thousands.
        return f"{value:f}".removesuffix(".000000")
    return str(value)
