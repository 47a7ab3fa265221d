"""Why a file was not imported."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.tables.refusals import Illegal

Choice = Literal["encoding", "sheet", "day_first", "decimal_mark"]
MOST_SHOWN = 20


class BadFile(Illegal):
    def __init__(self, *sentences: str, choice: Choice | None = None) -> None:
        super().__init__("\n".join(sentences))
        self.sentences, self.choice = sentences, choice


class BadCell(Exception):
    def __init__(self, sentence: str, choice: Choice | None = None) -> None:
        super().__init__(sentence)
        self.choice = choice


class Problems:
    """Gathers bad rows, so that they can all be mended in one go."""

    def __init__(self) -> None:
        self.found: list[tuple[int, str]] = []
        self.choice: Choice | None = None

    @contextmanager
    def on_line(self, line: int) -> Iterator[None]:
        try:
            yield
        except BadCell as bad:
            self.found.append((line, str(bad)))
            self.choice = self.choice or bad.choice

    def refuse_any(self) -> None:
        sentences = [on_line(*each) for each in sorted(self.found)[:MOST_SHOWN]]
        if more := len(self.found) - len(sentences):
            rest = ngettext("%d more line has a fault.", "%d more lines have faults.", more)
            sentences.append(rest % more)
        if sentences:
            raise BadFile(*sentences, choice=self.choice)


def on_line(line: int, sentence: str) -> str:
    return _("Line %(line)d: %(sentence)s") % {"line": line, "sentence": sentence}


def quoted(cell: str) -> str:
    """Short, and safe to print on a terminal."""
    shown = "".join(letter if letter.isprintable() else "�" for letter in cell[:40])
    return f"“{shown}{'…' * (len(cell) > 40)}”"
