"""Text files and pasted text: CSV with any separator, or a Markdown table."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice, pairwise

from django.utils.translation import gettext as _
from markdown_it import MarkdownIt

from league.transfer.importing.columns import HEADER_WITHIN, Line, rate_header
from league.transfer.importing.problems import BadFile, on_line
from league.transfer.importing.source import Source

MAX_CELL = 500
MAX_LINE = 10_000
MAX_HEADER_LINES = 10
# Given every code page to choose from, a file with one accent is as likely to be read as Baltic.
USUAL_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
SEPARATORS = ",;\t|"
# A winner's name in bold, as a forum or a chat writes it.
BOLD = re.compile(r"\s*(?:\*\*(.+)\*\*|\[b\](.+)\[/b\])\s*", re.IGNORECASE)

# Stands in for the separator of a Markdown table.
MARKDOWN = "markdown"
PARSER = MarkdownIt()
BAR = re.compile(r"(?<!\\)\|")
RULE = re.compile(r"(?=.*-)(?=.*\|)[-:|\s]+")
MARKUP = re.compile(r"[*_`\[\\<&]")


class Text:
    def __init__(self, source: Source) -> None:
        from charset_normalizer import from_bytes  # Large, and seldom needed.

        encodings = [source.encoding] if source.encoding else USUAL_ENCODINGS
        # Players' names are not prose. With one byte to judge, the library's guess at a
        # language has no say, and the first encoding that decodes the whole file wins.
        match = from_bytes(source.content, cp_isolation=encodings, steps=1, chunk_size=1).best()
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
        self.header, self.separator = self._find_header(source)

    def body(self) -> Iterator[Line]:
        """The lines under the header."""
        first, width = self.header[0], len(self.header[1])
        for line, cells in self._records(first):
            if "".join(cells[width:]).strip():
                raise BadFile(on_line(line, self._explain_surplus()))
            if line > first:
                yield line, cells

    def plain_lines(self) -> Iterator[Line]:
        if self.separator == MARKDOWN:
            return self.split_lines()
        return ((number, line.split("\t")) for number, line in enumerate(self.lines, start=1))

    def split_lines(self) -> Iterator[Line]:
        """Every line by itself, however badly it is quoted."""
        for number, line in enumerate(self.lines, start=1):
            yield number, _split(line, self.separator)

    def _find_header(self, source: Source) -> tuple[Line, str]:
        """The line and the separator that between them look most like a header."""
        top = [line[:MAX_LINE] for line in self.lines[:HEADER_WITHIN]] or [""]
        declared = top[0].strip('\r\n"').lower().partition("sep=")[2][:1].strip('" ')
        readings = (
            ((number, _split(line, mark)), mark)
            for number, (line, following) in enumerate(pairwise([*top, ""]), start=1)
            for mark in [MARKDOWN] * _is_markdown_header(line, following) + [*declared, *SEPARATORS]
        )
        header, mark = max(readings, key=lambda each: rate_header(each[0][1], source.columns))
        if mark == MARKDOWN:
            return header, mark
        # A quoted heading may run on over several lines.
        whole = top[header[0] - 1 :][:MAX_HEADER_LINES]
        cells = next(csv.reader(whole, delimiter=mark, skipinitialspace=True))
        return (header[0], [*map(_strip_bold, cells)]), mark

    def _records(self, first: int) -> Iterator[Line]:
        if self.separator == MARKDOWN:
            yield from islice(self.split_lines(), first - 1, None)
            return
        # Strict, or one stray quotation mark would swallow the rows after it.
        reader = csv.reader(
            self.lines[first - 1 :], delimiter=self.separator, skipinitialspace=True, strict=True
        )
        line = first
        try:
            for cells in reader:
                yield line, [*map(_strip_bold, cells)]
                line = first + reader.line_num
        except csv.Error as error:
            broken = _("A quotation mark is out of place or never closed, or a cell is too long.")
            raise BadFile(on_line(line, broken)) from error

    def _explain_surplus(self) -> str:
        if self.separator == MARKDOWN:
            return _("It has more cells than the header. Write a bar within a cell as \\|.")
        surplus = _(
            "It has more cells than the header. Put quotation marks around a cell that holds “%s”."
        )
        return surplus % self.separator


def _split(line: str, separator: str) -> list[str]:
    if separator == MARKDOWN:
        return _split_markdown_row(line[:MAX_LINE])
    cells = next(csv.reader([line[:MAX_LINE]], delimiter=separator, skipinitialspace=True))
    return [*map(_strip_bold, cells)]


def _strip_bold(cell: str) -> str:
    bold = BOLD.fullmatch(cell)
    return bold[1] or bold[2] if bold else cell


def _is_markdown_header(line: str, following: str) -> bool:
    return line.lstrip().startswith("|") or ("|" in line and bool(RULE.fullmatch(following)))


def _split_markdown_row(line: str) -> list[str]:
    return [_strip_markdown(cell.strip()) for cell in BAR.split(line.strip().removeprefix("|"))]


def _strip_markdown(cell: str) -> str:
    if len(cell) > MAX_CELL or not MARKUP.search(cell):
        return cell
    [inline] = PARSER.parseInline(cell)
    parts = inline.children or []
    return "".join(part.content for part in parts if part.type in ("text", "code_inline"))
