from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.exceptions import ActionError
from games.moderation.audit import MAX_REASON_LENGTH
from league.common.members import get_member
from league.fair_play.models import MAX_TEXT_LENGTH, OPEN, Report


def _make_text_field(label: Any, **more: Any) -> forms.CharField:
    widget = forms.Textarea({"rows": 4, "dir": "auto"})
    return forms.CharField(label=label, max_length=MAX_TEXT_LENGTH, widget=widget, **more)


class ReportForm(forms.Form):
    text = _make_text_field(_("What happened?"))


class TableReportForm(ReportForm):
    about = forms.ChoiceField(
        error_messages=dict.fromkeys(
            ["required", "invalid_choice"], _("Choose a player or a post.")
        )
    )

    def __init__(self, data: QueryDict | None, subjects: Sequence[str]) -> None:
        super().__init__(data)
        self.fields["about"].choices = [(each, each) for each in subjects]  # type: ignore[attr-defined]


class AnswerForm(forms.Form):
    state = forms.ChoiceField(
        label=_("The report is"),
        choices=[
            (each.value, each.label)
            for each in (Report.State.TAKEN_UP, Report.State.UPHELD, Report.State.DISMISSED)
        ],
        widget=forms.RadioSelect,
    )
    answer = _make_text_field(
        _("Your answer"), required=False, help_text=_("The member who made the report reads it.")
    )

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("state", OPEN[0]) not in OPEN and given.get("answer") == "":
            self.add_error("answer", _("Say what you found, since this closes the report."))


class NoteForm(forms.Form):
    prefix = "note"
    text = _make_text_field(_("A new note"), help_text=_("Only the other dealers read it."))


class SeparationForm(forms.Form):
    prefix = "apart"
    member = forms.CharField(label=_("Keep apart from"), help_text=_("A member’s name."))
    reason = forms.CharField(
        label=_("Reason"), help_text=_("Both of them read it."), max_length=MAX_REASON_LENGTH
    )

    def clean_member(self) -> User:
        try:
            return get_member(self.cleaned_data["member"])
        except ActionError as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
