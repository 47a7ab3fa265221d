"""Why a file was not imported."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.exceptions import Illegal

Choice = Literal["encoding", "sheet", "day_first", "decimal_mark", "columns", "numbered"]
MAX_SHOWN = 20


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
        found = sorted({*self.found})  # A line may hold a result for each night.
        sentences = [on_line(*each) for each in found[:MAX_SHOWN]]
        if more := len(found) - len(sentences):
            rest = ngettext("%d more line has a fault.", "%d more lines have faults.", more)
            sentences.append(rest % more)
        if sentences:
            raise BadFile(*sentences, choice=self.choice)


def on_line(line: int, sentence: str) -> str:
    return _("Line %(line)d: %(sentence)s") % {"line": line, "sentence": sentence}


def list_left_out(lines: Sequence[tuple[int, str]]) -> Iterator[str]:
    """Notes on lines that hold no result and no player."""
    for line, text in sorted(lines)[:MAX_SHOWN]:
        yield on_line(line, _("%s is left out.") % quote(text))
    if more := len(lines[MAX_SHOWN:]):
        yield ngettext("%d more line is left out.", "%d more lines are left out.", more) % more


def list_lines(lines: Iterable[int]) -> str:
    """With each run of lines as a range."""
    runs: list[list[int]] = []
    for line in sorted({*lines}):
        if runs and runs[-1][-1] == line - 1:
            runs[-1][1:] = [line]
        else:
            runs.append([line])
    return ", ".join("–".join(map(str, run)) for run in runs)


def list_quoted(cells: Iterable[str]) -> str:
    return ", ".join(map(quote, cells))


def quote(cell: str) -> str:
    """Short, and safe to print on a terminal."""
    shown = "".join(letter if letter.isprintable() else "�" for letter in cell[:40])
    return f"“{shown}{'…' * (len(cell) > 40)}”"
