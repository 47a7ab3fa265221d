"""Text files and pasted text: CSV, with whatever separates its cells."""

import csv
import io
from collections.abc import Iterator
from itertools import product

from django.utils.translation import gettext as _

from league.transfer.importing.columns import HEADER_WITHIN, Line, Row, columns_in, rows_under
from league.transfer.importing.problems import BadFile, on_line
from league.transfer.importing.source import Source

# Given every code page to choose from, a file with one accent is as likely to be read as Baltic.
USUAL_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
SEPARATORS = ",;\t|"


class Text:
    def __init__(self, source: Source) -> None:
        from charset_normalizer import from_bytes  # Large, and seldom needed.

        encodings = [source.encoding] if source.encoding else USUAL_ENCODINGS
        # Players' names are not prose, so no reading is ruled out or preferred for its looks.
        matches = from_bytes(source.content, cp_isolation=encodings, threshold=100)
        match = min(matches, key=lambda each: each.encoding == "cp1252", default=None)
        if match is None or "\0" in str(match):
            unknown = _(
                "The file is not xlsx, or text in the expected encoding. Save it as xlsx or as "
                "CSV in UTF-8, or name its encoding."
            )
            raise BadFile(unknown, choice="encoding")
        self.lines = io.StringIO(str(match), newline="").readlines()
        self.notes = []
        if match.encoding == "cp1252" and not source.encoding and not str(match).isascii():
            self.notes = [
                _("The file was read as Windows-1252. If a name looks wrong, name the encoding.")
            ]
        self.header, self.separator = self._find_header()

    def rows(self) -> list[Row]:
        records = self._records()
        return rows_under(next(records), records)

    def plain_lines(self) -> Iterator[Line]:
        return ((number, [line]) for number, line in enumerate(self.lines, start=1))

    def _find_header(self) -> tuple[Line, str]:
        """The line and the separator that between them give most of the known columns."""
        top = [line[:10_000] for line in self.lines[:HEADER_WITHIN]] or [""]
        declared = top[0].strip('\r\n"').lower().partition("sep=")[2][:1].strip('" ')
        readings = (
            ((number, next(csv.reader([line], delimiter=mark, skipinitialspace=True))), mark)
            for (number, line), mark in product(enumerate(top, start=1), declared + SEPARATORS)
        )
        return max(readings, key=lambda reading: len(columns_in(reading[0][1])))

    def _records(self) -> Iterator[Line]:
        first = line = self.header[0]
        # Strict, or one stray quotation mark would swallow the rows after it.
        reader = csv.reader(
            self.lines[first - 1 :], delimiter=self.separator, skipinitialspace=True, strict=True
        )
        width = 0
        try:
            for cells in reader:
                width = width or len(cells)
                if "".join(cells[width:]).strip():
                    surplus = _(
                        "It has more cells than the header. Put quotation marks around a cell "
                        "that holds “%s”."
                    )
                    raise BadFile(on_line(line, surplus % self.separator))
                yield line, cells
                line = first + reader.line_num
        except csv.Error as error:
            broken = _("A quotation mark is out of place or never closed, or a cell is too long.")
            raise BadFile(on_line(line, broken)) from error
