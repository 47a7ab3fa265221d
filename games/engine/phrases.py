"""Sentences that can be stored now, and translated and given names when they are read.

`makemessages` finds the texts that are given to `phrase`, `_` and `ngettext`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Literal

from games.engine.cards import PIPS, rank_of, suit_of
from games.engine.values import Value

# What rendering raises if a phrase's text and its parts do not match.
WORDING_ERRORS = (AttributeError, LookupError, TypeError, ValueError)


class Who(Value):
    """Whoever sits in a seat."""

    seat: int


class Gambler(Value):
    """One member, wherever they sit."""

    number: int


class Account(Value):
    """A `Gambler` as the site stores one, since an import can change their number."""

    account: int


class Shown(Value):
    card: str


class Grid(Value):
    """Some pairs of cards: a small picture on a page, and `words` anywhere else."""

    rows: tuple[str, ...]
    columns: tuple[str, ...]
    marked: int
    """A bit for each square, row by row, from the lowest."""
    words: Phrase
    """It names no player."""
    caption: Phrase | None = None
    """What stands beside the picture, if `words` are too many."""


class Phrase(Value):
    text: str
    plural: str | None = None
    parts: dict[str, Part] = {}

    def __str__(self) -> str:
        return Renderer().say(self)

    def seats(self) -> Iterator[int]:
        """The seats that the sentence names."""
        return (part.seat for part in self.leaves() if isinstance(part, Who))

    def gamblers(self) -> Iterator[int]:
        """The numbers of the members that the sentence names."""
        return (part.number for part in self.leaves() if isinstance(part, Gambler))

    def leaves(self) -> Iterator[Part]:
        """The parts, with each inner phrase's in its place."""
        for part in self.parts.values():
            yield from part.leaves() if isinstance(part, Phrase) else [part]

    def map_leaves(self, change: Callable[[Part], Part]) -> Phrase:
        parts = {
            name: part.map_leaves(change) if isinstance(part, Phrase) else change(part)
            for name, part in self.parts.items()
        }
        return self.but(parts=parts)


Part = Phrase | Who | Gambler | Account | Shown | Grid | int | str


def phrase(text: str | None = None, /, **parts: Part) -> Phrase:
    """A part may be called `text` too. Only without a first argument is that the sentence."""
    return Phrase(text=str(parts.pop("text")) if text is None else text, parts=parts)


def ngettext(singular: str, plural: str, count: int, **parts: Part) -> Phrase:
    return Phrase(text=singular, plural=plural, parts={"count": count, **parts})


def who(seat: int) -> Who:
    return Who(seat=seat)


def shown(card: str) -> Shown:
    return Shown(card=card)


def listed(items: Iterable[Part], joint: Literal["and", "or"] = "and") -> Part:
    """One or more items as "a, b and c"."""
    *others, last = items
    if not others:
        return last
    first = _join_with_commas(others)
    if joint == "or":
        return phrase("{first} or {last}", first=first, last=last)
    return phrase("{first} and {last}", first=first, last=last)


def _join_with_commas(items: list[Part]) -> Part:
    """By halves, so that a list of 50 is not nested 50 deep."""
    if len(items) == 1:
        return items[0]
    first, last = items[: len(items) // 2], items[len(items) // 2 :]
    return phrase("{first}, {last}", first=_join_with_commas(first), last=_join_with_commas(last))


class Renderer:
    """Renders phrases in English, with seat numbers for names. The site's subclasses add both."""

    def say(self, part: Part) -> str:
        match part:
            case Phrase():
                said = {name: self.say(inner) for name, inner in part.parts.items()}
                return self.wording(part).format(**said)
            case Who():
                return self.seat(part.seat)
            case Gambler():
                return self.gambler(part.number)
            case Account():  # Its id means nothing to a reader.
                return self.say(phrase("a member"))
            case Shown():
                return self.card(part.card)
            case Grid():
                return self.grid(part)
        return self.literal(str(part))

    def wording(self, phrase: Phrase) -> str:
        return phrase.plural if phrase.plural and phrase.parts["count"] != 1 else phrase.text

    def seat(self, seat: int) -> str:
        return f"seat {seat}"

    def gambler(self, number: int) -> str:
        return f"#{number:02}"

    def card(self, card: str) -> str:
        if suit := suit_of(card):
            return f"{rank_of(card)}{PIPS[suit]}"
        return self.say(phrase("black joker") if card == "JKB" else phrase("red joker"))

    def grid(self, grid: Grid) -> str:
        return self.say(grid.words)

    def literal(self, text: str) -> str:
        return text


# The names that plugins for 0.1.0 import.
_ = phrase
Voice = Renderer
