"""Bounding what openpyxl is given. It spends time and memory on every element, empty or not."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import IO
from xml.parsers import expat
from zipfile import ZipFile

from django.utils.translation import gettext as _

from league.transfer.importing.problems import BadFile

MAX_UNPACKED = 50 * 1024 * 1024
# A million rows that have only a height or a colour unpack to more than any results do.
MAX_UNPACKED_WITH_BLANKS = 200 * 1024 * 1024
MAX_ELEMENTS = 2_500_000
MAX_ELEMENTS_IN_A_ROW = 10_000
# Such as styles, which openpyxl holds all at once.
MAX_OTHER_ELEMENTS = 300_000
# More than a row in which every cell is blank.
PIECE_BYTES = 1024 * 1024
# A row of cells, and a shared string.
ROWS = ("row", "si")

# A cell with no position comes after the one before, so then even a blank one must stay.
BLANK_CELLS = re.compile(rb'(?:<c r="[^<>]*+(?:(?<=/)>|></c>))++')
CELL_WITHOUT_POSITION = re.compile(rb'<c(?:[/>]| (?!r="))')
BLANK_ROWS = re.compile(rb'(?:<row r="[^<>]*+(?:(?<=/)>|></row>))++')


def slim_workbook(content: bytes) -> bytes:
    """Without the rows and cells that hold only formatting. Refuses what is still too large."""
    slim, counter, size = io.BytesIO(), _ElementCounter(), 0
    with ZipFile(io.BytesIO(content)) as archive, ZipFile(slim, "w") as copy:
        # ZipFile reads no more of a member than the size declared here.
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_WITH_BLANKS:
            raise _make_too_large_error()
        for name in dict.fromkeys(archive.namelist()):
            part = bytearray()
            with archive.open(name) as file:
                for piece in _read_without_blanks(file):
                    if (size := size + len(piece)) > MAX_UNPACKED:
                        raise _make_too_large_error()
                    part += piece
            counter.count(part)
            copy.writestr(name, part)
    return slim.getvalue()


def _read_without_blanks(file: IO[bytes]) -> Iterator[bytes]:
    """Some whole rows at a time. A pattern keeps the GIL, and with it every move, until it ends."""
    rest = b""
    while piece := file.read(PIECE_BYTES):
        if (cut := piece.rfind(b"<row ")) < 0:
            cut = len(piece)
            yield rest + piece
        else:
            yield _drop_blanks(rest + piece[:cut])
        rest = piece[cut:]
    yield _drop_blanks(rest)


def _drop_blanks(rows: bytes) -> bytes:
    if not CELL_WITHOUT_POSITION.search(rows):
        rows = BLANK_CELLS.sub(b"", rows)
    return BLANK_ROWS.sub(b"", rows)


def make_too_wide_error() -> BadFile:
    return BadFile(_("The sheet has too many columns. Split it, and import each part."))


class _ElementCounter:
    def __init__(self) -> None:
        self.elements = self.others = self.in_row = self.depth_in_row = 0

    def count(self, part: bytearray) -> None:
        parser, self.depth_in_row = expat.ParserCreate(), 0
        parser.StartElementHandler, parser.EndElementHandler = self._open, self._close
        parser.EntityDeclHandler = _refuse_entity
        # A picture is no XML, and openpyxl reads a damaged part no further than this does.
        with suppress(expat.ExpatError):
            parser.Parse(part, True)

    def _open(self, tag: str, _attributes: object) -> None:
        self.elements += 1
        if self.depth_in_row:
            self.depth_in_row, self.in_row = self.depth_in_row + 1, self.in_row + 1
        elif tag.rpartition(":")[2] in ROWS:
            self.depth_in_row, self.in_row = 1, 0
        else:
            self.others += 1
        if self.in_row > MAX_ELEMENTS_IN_A_ROW:
            raise make_too_wide_error()
        if self.elements > MAX_ELEMENTS or self.others > MAX_OTHER_ELEMENTS:
            raise BadFile(_("The workbook holds too much. Save the results alone as CSV."))

    def _close(self, _tag: str) -> None:
        self.depth_in_row = max(self.depth_in_row - 1, 0)


def _refuse_entity(*_declaration: object) -> None:
    raise ValueError("An entity can expand without end.")


def _make_too_large_error() -> BadFile:
    return BadFile(_("The workbook unpacks to over 50 MB. Save the results alone as CSV."))
