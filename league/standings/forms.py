"""The forms on which dealers keep the seasons and the ledger."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from league.standings import scope, seasons
from league.standings.models import MergedPlayer, Season

MAX_PLAYERS = 16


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


class BookingForm(forms.Form):
    day = forms.DateField(
        label=_("Day"),
        widget=DayInput,
        initial=scope.get_today,
        help_text=_("It decides the season."),
    )


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"), max_length=200, help_text=_("Anyone can read it in the ledger.")
    )


class CorrectionForm(BookingForm, ReasonForm):
    field_order = ["player", "chips", "reason", "day"]
    player = PlayerField(label=_("Player"))
    chips = forms.IntegerField(label=_("Chips to add"), help_text=_("To take three away, type -3."))


class ResultForm(BookingForm):
    field_order = ["game", "day"]
    game = forms.CharField(
        label=_("Game"), max_length=64, widget=forms.TextInput({"list": "games"})
    )


class FinisherForm(forms.Form):
    player = PlayerField(label=_("Player"))
    place = forms.IntegerField(label=_("Place"), min_value=1, max_value=MAX_PLAYERS)
    chips = forms.IntegerField(label=_("Chips"), required=False)


class SeasonForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=seasons.MAX_NAME_LENGTH)
    starts_on = forms.DateField(label=_("First day"), widget=DayInput)
    ends_on = forms.DateField(
        label=_("Last day"),
        widget=DayInput,
        help_text=_("A table dealt by the end of this day counts, however late it ends."),
    )
    counts_all_ranked = forms.BooleanField(
        label=_("Members’ own ranked tables count too"),
        required=False,
        help_text=_("Leave this off, and friends cannot farm chips at tables of their own."),
    )
    title_rule = forms.ChoiceField(
        label=_("The title goes by"),
        choices=Season.TitleRule,
        initial=Season.TitleRule.CHIPS,
        required=False,
        widget=forms.RadioSelect,
    )
    title_number = forms.IntegerField(
        label=_("How many results, or players"),
        help_text=_(
            "Such as the best 6 results, or play-offs for the top 10. A season with play-offs "
            "closes by itself, and they follow."
        ),
        required=False,
    )

    def terms(self) -> dict[str, Any]:
        terms = dict(self.cleaned_data)
        rule, number = terms.pop("title_rule"), terms.pop("title_number") or 0
        is_by_chips = rule in ("", Season.TitleRule.CHIPS)
        return terms | {"title": seasons.BY_CHIPS if is_by_chips else seasons.Title(rule, number)}


class CloseSeasonForm(forms.Form):
    sure = forms.BooleanField(label=_("I know that this cannot be undone"))
