"""Sentences that can be stored now, and translated and given names when they are read.

`makemessages` finds the texts that are given to `phrase`, `_` and `ngettext`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import reduce
from typing import Literal

from games.engine.cards import PIPS, rank_of, suit_of
from games.engine.values import Value


class Who(Value):
    """Whoever sits in a seat."""

    seat: int


class Gambler(Value):
    """One member, wherever they sit."""

    number: int


class Shown(Value):
    card: str


class Phrase(Value):
    text: str
    plural: str | None = None
    parts: dict[str, Part] = {}

    def __str__(self) -> str:
        return Renderer().say(self)

    def seats(self) -> Iterator[int]:
        """The seats that the sentence names."""
        for part in self.parts.values():
            if isinstance(part, Who):
                yield part.seat
            elif isinstance(part, Phrase):
                yield from part.seats()

    def gamblers(self) -> Iterator[int]:
        """The numbers of the members that the sentence names."""
        for part in self.parts.values():
            if isinstance(part, Gambler):
                yield part.number
            elif isinstance(part, Phrase):
                yield from part.gamblers()


Part = Phrase | Who | Gambler | Shown | int | str


def phrase(text: str, **parts: Part) -> Phrase:
    return Phrase(text=text, parts=parts)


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
    return reduce(lambda first, last: phrase("{first}, {last}", first=first, last=last), items)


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
            case Shown():
                return self.card(part.card)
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

    def literal(self, text: str) -> str:
        return text


# The names that plugins for 0.1.0 import.
_ = phrase
Voice = Renderer
