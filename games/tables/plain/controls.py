"""The inputs of a plain form. They turn text into JSON, which the move's type then judges."""

import csv
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from django.utils.translation import gettext as _
from pydantic_core import from_json

from games.tables.rendering import cards


class Unreadable(Exception):
    """Says what is wrong with what was entered."""


def token(value: Any) -> str:
    """A value as a form sends it."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


@dataclass(frozen=True)
class Option:
    value: Any
    label: str
    is_card: bool = False

    @property
    def token(self) -> str:
        return token(self.value)

    @property
    def spoken(self) -> str:
        return cards.name_card(self.value) if self.is_card else self.label


@dataclass(frozen=True)
class Pick:
    """One of some options."""

    template: ClassVar[str] = "pick"
    options: Sequence[Option]

    @property
    def has_cards(self) -> bool:
        return any(option.is_card for option in self.options)

    def read(self, entered: Sequence[str]) -> Any:
        for option in self.options:
            if option.token == entered[0]:
                return option.value
        for option in self.options:
            if option.label.casefold() == entered[0].casefold():
                return option.value
        raise Unreadable(_("“%s” is not one of the choices") % entered[0][:40])


@dataclass(frozen=True)
class Switch:
    template: ClassVar[str] = "switch"

    def read(self, entered: Sequence[str]) -> bool:
        return entered[0] == "true"


@dataclass(frozen=True)
class Number:
    template: ClassVar[str] = "number"
    is_whole: bool
    least: float | None
    most: float | None

    def read(self, entered: Sequence[str]) -> float:
        try:
            return int(entered[0]) if self.is_whole else float(entered[0])
        except ValueError:
            fault = _("“%s” is not a whole number") if self.is_whole else _("“%s” is not a number")
            raise Unreadable(fault % entered[0][:40]) from None


@dataclass(frozen=True)
class Text:
    template: ClassVar[str] = "text"

    def read(self, entered: Sequence[str]) -> str:
        return entered[0]


@dataclass(frozen=True)
class Places:
    """A short list, with a menu for each place in it."""

    template: ClassVar[str] = "places"
    picks: Sequence[Pick]

    def read(self, entered: Sequence[str]) -> list[Any]:
        return [pick.read([text]) for pick, text in zip(self.picks, entered, strict=False) if text]


@dataclass(frozen=True)
class Several:
    """A list of any length. It is ticked or, for another order or for repeats, typed."""

    template: ClassVar[str] = "several"
    item: Pick | Number | Text
    is_a_set: bool

    def read(self, entered: Sequence[str]) -> list[Any]:
        written, *ticked = entered
        if written.strip() and ticked:
            raise Unreadable(_("tick them or type them, but not both"))
        try:
            typed = [text.strip() for text in next(csv.reader([written], skipinitialspace=True))]
        except csv.Error:
            raise Unreadable(_("put them on one line, with commas between")) from None
        return [self.item.read([text]) for text in ticked or filter(None, typed)]


@dataclass(frozen=True)
class Nested:
    """The last resort."""

    template: ClassVar[str] = "nested"

    def read(self, entered: Sequence[str]) -> Any:
        try:
            return from_json(entered[0], allow_inf_nan=False)
        except ValueError as error:
            raise Unreadable(_("that is not JSON (%s)") % error) from None


Control = Pick | Switch | Number | Text | Places | Several | Nested
