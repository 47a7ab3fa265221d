"""What the forms of these pages share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import User
from games.tables.refusals import Refusal
from league.standings.models import MergedPlayer


class DayInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")


class PlayerField(forms.CharField):
    """A member by name or, as "#04", by gambler number. The page suggests the names."""

    widget = forms.TextInput({"list": "members", "autocomplete": "off"})

    def clean(self, value: Any) -> User | None:
        name = super().clean(value)
        if not name:
            return None
        found = User.objects.holding(name)
        if name.startswith("#") and name[1:].isdecimal() and len(name) < 10:
            found = User.objects.filter(gambler_number=int(name[1:]))
        if player := found.first():
            return MergedPlayer.member_for(player)
        raise ValidationError(_("No member is called %s.") % name)


@contextmanager
def refusals_on(form: forms.Form) -> Iterator[None]:
    """Shows a refusal above the form, which keeps what was typed."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(None, str(refusal))
