"""Either kind of file, as rows under a header."""

from league.transfer.importing.source import Source
from league.transfer.importing.text import Text
from league.transfer.importing.workbook import SIGNATURE, Workbook


def open_sheet(source: Source, needed: set[str]) -> Text | Workbook:
    """By its content, since a file's name often lies."""
    return Workbook(source, needed) if source.content.startswith(SIGNATURE) else Text(source)
