"""xlsx files."""

import io
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from datetime import datetime
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from league.transfer.importing.columns import (
    HEADER_WITHIN,
    UNCALCULATED,
    Line,
    rate_header,
    skip_blanks,
)
from league.transfer.importing.problems import BadFile, list_quoted, quote
from league.transfer.importing.slimming import make_too_wide_error, slim_workbook
from league.transfer.importing.source import MAX_ROWS, Source, limit_rows

SIGNATURE = b"PK\x03\x04"
LAST_ROW, LAST_COLUMN = 1_048_576, 1000
ENOUGH_TO_REFUSE = MAX_ROWS + HEADER_WITHIN + 1

Fits = Callable[[Line, Source], bool]
"""Whether a header has the columns that an import needs."""


class Workbook:
    """The one sheet that has the needed columns or, if none has, the nearest to it."""

    def __init__(self, source: Source, fits: Fits) -> None:
        from openpyxl import load_workbook  # Large, and seldom needed.

        try:
            content = slim_workbook(source.content)
            # openpyxl warns of each feature that it skips, such as a drop-down list. It gives a
            # formula or its stored value, so finding a formula with no value takes both readings.
            with (
                warnings.catch_warnings(action="ignore"),
                closing(load_workbook(io.BytesIO(content), True, data_only=True)) as book,
                closing(load_workbook(io.BytesIO(content), True)) as formulas,
            ):
                headers = {
                    sheet: _find_header(_read_lines(sheet, formulas, HEADER_WITHIN), source)
                    for sheet in book.worksheets
                }
                sheet = _choose_sheet(headers, source, fits)
                self.header = headers[sheet]
                self.lines = [
                    *islice(skip_blanks(_read_lines(sheet, formulas, LAST_ROW)), ENOUGH_TO_REFUSE)
                ]
        except BadFile:
            raise
        except Exception as error:  # A damaged workbook may raise anything.
            damaged = _("The file is damaged, or not an xlsx workbook. Save it as xlsx or CSV.")
            raise BadFile(damaged) from error
        limit_rows(len(self.lines) - HEADER_WITHIN)
        self.notes: list[str] = []

    def body(self) -> Iterator[Line]:
        return (line for line in self.lines if line[0] > self.header[0])

    def plain_lines(self) -> Iterator[Line]:
        return iter(self.lines)

    split_lines = plain_lines


def _choose_sheet(headers: dict[Any, Line], source: Source, fits: Fits) -> Any:
    if wanted := source.sheet:
        named = [sheet for sheet in headers if sheet.title.strip().lower() == wanted.lower()]
        if not named:
            missing = _("No sheet is called %(name)s. The workbook has %(sheets)s.")
            parts = {"name": quote(wanted), "sheets": _list_titles(headers)}
            raise BadFile(missing % parts, choice="sheet")
        return named[0]
    visible = [sheet for sheet in headers if sheet.sheet_state == "visible"]
    fitting = [sheet for sheet in visible if fits(headers[sheet], source)]
    if len(fitting) > 1:
        several = _("Several sheets have the columns: %s. Import them one at a time.")
        raise BadFile(several % _list_titles(fitting), choice="sheet")
    return max(fitting or visible, key=lambda each: rate_header(headers[each][1], source.columns))


def _list_titles(sheets: Iterable[Any]) -> str:
    return list_quoted(sheet.title for sheet in sheets)


def _find_header(top: Iterable[Line], source: Source) -> Line:
    return max(top, key=lambda line: rate_header(line[1], source.columns), default=(1, []))


def _read_lines(sheet: Any, formulas: Any, last: int) -> Iterator[Line]:
    as_written = formulas[sheet.title]
    for each in (sheet, as_written):
        each.reset_dimensions()  # Some programs write a wrong size, which would cut it short.
    rows = zip(sheet.iter_rows(), as_written.iter_rows(values_only=True), strict=True)
    for number, (cells, written) in enumerate(islice(rows, last), start=1):
        if len(written) >= LAST_COLUMN:
            raise make_too_wide_error()
        if written.count(None) < len(written):
            width = 1 + max(index for index, each in enumerate(written) if each is not None)
            yield number, [*map(_read_cell, cells[:width], written)]


def _read_cell(cell: Any, written: object) -> str:
    if cell.value is not None:
        return _format_value(cell.value)
    # A formula that came to empty text is marked as text.
    return UNCALCULATED if written is not None and cell.data_type == "n" else ""


def _format_value(value: object) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, float):
        # Six places drop a formula's rounding error, and cannot be taken for thousands.
        return f"{value:f}".removesuffix(".000000")
    return str(value)
