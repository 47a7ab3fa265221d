"""The fields that the host's forms share."""

import re
from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine.cards import DECK, PIPS

_SUITS_BY_PIP = str.maketrans({pip: suit for suit, pip in PIPS.items()} | {"\ufe0f": None})


class Chips(forms.CheckboxSelectMultiple):
    """The template knows it by its name, and draws a button for each choice."""


class Chip(forms.RadioSelect):
    """The same, for one choice."""


class SeatsField(forms.TypedMultipleChoiceField):
    def __init__(self, label: Any, **kwargs: Any) -> None:
        super().__init__(label=label, coerce=int, widget=Chips, **kwargs)


class SeatField(forms.TypedChoiceField):
    def __init__(self, label: Any) -> None:
        messages = {"required": _("Choose a player.")}
        super().__init__(label=label, coerce=int, widget=Chip, error_messages=messages)


class ListField(forms.CharField):
    """One entry on each line or, if there is only one line, with commas between."""

    widget = forms.Textarea({"rows": 3})

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, tuple | list):
            return value
        # The last line break keeps a lone entry that holds a comma in one piece.
        return "".join(f"{entry}\n" for entry in value)

    def to_python(self, value: Any) -> Any:
        text = value or ""
        entries = text.splitlines() if "\n" in text else text.split(",")
        return [entry.strip() for entry in entries if entry.strip()]


class ItemsField(ListField):
    """A playing card may be typed as 7S, 7s or 7♠, and several with only spaces between."""

    def to_python(self, value: Any) -> Any:
        return [item for entry in super().to_python(value) for item in _read_cards(entry)]


def _read_cards(entry: str) -> list[str]:
    codes = re.split(r"[\s,]+", entry.upper().translate(_SUITS_BY_PIP))
    return codes if all(code in DECK for code in codes) else [entry]


def make_text_field(label: Any, rows: int = 2, **kwargs: Any) -> forms.CharField:
    return forms.CharField(label=label, widget=forms.Textarea({"rows": rows}), **kwargs)


def set_choices(field: forms.Field, choices: Iterable[tuple[Any, Any]]) -> None:
    assert isinstance(field, forms.ChoiceField)
    field.choices = [*choices]
