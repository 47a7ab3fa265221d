"""Either kind of file, as lines under a header."""

from league.transfer.importing.source import Source
from league.transfer.importing.text import Text
from league.transfer.importing.workbook import SIGNATURE, Fits, Workbook

Sheet = Text | Workbook


def open_sheet(source: Source, fits: Fits) -> Sheet:
    """By its content, since a file's name often lies."""
    return Workbook(source, fits) if source.content.startswith(SIGNATURE) else Text(source)
