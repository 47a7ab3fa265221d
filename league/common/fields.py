"""Form fields for a list that is typed as text: prizes, and members."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.exceptions import ActionError
from games.tables.prizes import check_prizes
from league.common.members import get_member

MAX_MEMBERS = 200


class PrizesField(forms.Field):
    """Chips as "10, 5, 2". Left empty, it gives None."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, **options)

    def prepare_value(self, value: object) -> object:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def to_python(self, value: Any) -> list[int] | None:
        figures = re.findall(r"[^\s,;]+", value or "")
        if not figures:
            return None
        if not all(re.fullmatch(r"-?\d{1,9}", each) for each in figures):
            raise forms.ValidationError(_("Give whole numbers with commas, such as 10, 5, 2."))
        prizes = [*map(int, figures)]
        try:
            check_prizes(prizes)
        except ActionError as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return prizes

    def has_changed(self, initial: Any, data: Any) -> bool:
        return bool(data and data.strip()) and super().has_changed(initial, data)


class MembersField(forms.CharField):
    """A name on each line, or names with commas. A name may itself hold a comma."""

    widget = forms.Textarea({"rows": 2, "autocomplete": "off"})

    def clean(self, value: Any) -> list[User]:
        text = super().clean(value)
        if len(re.split(r"[,\n]", text)) > MAX_MEMBERS:
            raise forms.ValidationError(_("Give at most %d names.") % MAX_MEMBERS)
        members = []
        for line in text.splitlines():
            is_one = "," not in line or User.objects.holding(line).exists()
            for name in filter(str.strip, [line] if is_one else line.split(",")):
                try:
                    members.append(get_member(name))
                except ActionError:
                    unknown = _("No member is called %s.") % name.strip()
                    raise forms.ValidationError(unknown) from None
        return [*dict.fromkeys(members)]
