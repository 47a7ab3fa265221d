from datetime import timedelta
from math import ceil
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.engine.ruleset import AnyRuleset
from games.moderation.models import HouseRules
from games.tables.models import Pace
from league.common.forms import OPTION, OptionsForm, TableTermsForm
from league.nights import overlaps, plans
from league.nights.models import Night, Seating
from league.nights.plans import Plan

MINUTE = timedelta(minutes=1)
ROLL_CALLS = {
    15: _("15 minutes before"),
    60: _("1 hour before"),
    6 * 60: _("6 hours before"),
    24 * 60: _("24 hours before"),
    48 * 60: _("48 hours before"),
    72 * 60: _("72 hours before"),
}


def make_day_field(label: Any, **more: Any) -> forms.DateField:
    return forms.DateField(
        label=label, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"), **more
    )


class PlanForm(OptionsForm):
    day = make_day_field(_("Day"))
    hour = forms.TimeField(label=_("Hour"), widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    every_weeks = forms.IntegerField(
        label=_("Weeks from one night to the next"),
        help_text=_("1 for every week. Leave it empty for a single night."),
        required=False,
        min_value=0,
        max_value=plans.MAX_WEEKS_APART,
    )
    until = make_day_field(
        _("Repeat until"), required=False, help_text=_("Leave it empty to go on until you stop it.")
    )
    roll_call = forms.TypedChoiceField(
        label=_("The roll call opens"),
        choices=[*ROLL_CALLS.items()],
        coerce=lambda minutes: int(minutes) * MINUTE,
        initial=Plan.roll_call // MINUTE,
    )
    table_size = forms.TypedChoiceField(label=_("Preferred table size"), coerce=int)
    seating = forms.ChoiceField(
        label=_("Who plays whom"),
        choices=Seating,
        initial=Seating.MIXED,
        required=False,
        widget=forms.RadioSelect,
    )
    prizes = TableTermsForm.base_fields["prizes"]
    pace = TableTermsForm.base_fields["pace"]
    anonymous = forms.BooleanField(
        label=_("Anonymous"),
        help_text=_(
            "Players have aliases until their game ends. Nobody sees who has signed up, "
            "and no dealer sees or adjusts the draw."
        ),
        required=False,
    )
    people_only = TableTermsForm.base_fields["people_only"]
    days_of_play = forms.IntegerField(
        label=_("Days of play"),
        help_text=_(
            "A member who is away on any of so many days, from the night on, is left out. "
            "At the live pace only the night itself counts."
        ),
        initial=Plan.days_of_play,
        min_value=1,
        max_value=plans.MAX_DAYS_OF_PLAY,
    )

    def __init__(
        self, ruleset: AnyRuleset, data: QueryDict | None, night: Night | None, dealer: User
    ) -> None:
        initial = {"table_size": ruleset.usual_seats} | (
            _get_initial(night, ruleset) if night else {}
        )
        super().__init__(data, initial=initial, label_suffix="")
        self.game = ruleset.slug
        self.fields["table_size"].choices = [(n, n) for n in ruleset.seat_counts]  # type: ignore[attr-defined]
        self.fields["hour"].help_text = (
            _("In the league’s time zone, %s.") % HouseRules.current().time_zone
        )
        self._describe_length(ruleset)
        kept = night.options if night and night.game == ruleset.slug else None
        self.add_options(ruleset, dealer, kept)
        self.follow_house_rule()
        if ruleset.has_host:
            self.fields["format"].help_text = _(
                "You host its tables, and so cannot play. You can hand each to another host."
            )

    def _describe_length(self, ruleset: AnyRuleset) -> None:
        slow, live = (
            overlaps.find_max_length(ruleset, {}, pace) for pace in (Pace.OFFICIAL, Pace.LIVE)
        )
        if slow is None or live is None:
            self.fields["pace"].help_text = gettext(
                "This game has no set length. Say under “Days of play” how long you expect."
            )
            return
        days = ceil(slow / overlaps.DAY)
        self.fields["days_of_play"].initial = min(days, plans.MAX_DAYS_OF_PLAY)
        self.fields["pace"].help_text = gettext(
            "A game lasts up to %(days)d days, or %(minutes)d minutes if live, without extensions "
            "and pauses. Nights that are closer than that will overlap."
        ) % {"days": days, "minutes": ceil(live / MINUTE)}

    def plan(self) -> Plan:
        terms = self.gather_options()
        terms["every_weeks"] = terms["every_weeks"] or 0
        terms["seating"] = terms["seating"] or Seating.MIXED
        return Plan(game=self.game, **terms)


def _get_initial(night: Night, ruleset: AnyRuleset) -> dict[str, Any]:
    start = night.starts_at.astimezone(HouseRules.current().zone)
    terms = {
        "day": start.date(),
        "hour": start.time(),
        "every_weeks": night.series.every_weeks or None,
        "until": night.series.until,
        "roll_call": night.roll_call // MINUTE,
        "pace": night.pace,
        "seating": night.seating,
        "prizes": night.prizes,
        "anonymous": night.anonymous,
        "people_only": night.people_only,
        "days_of_play": night.days_of_play,
    }
    if night.game != ruleset.slug:
        return terms
    options = {OPTION + name: value for name, value in night.options.items()}
    return terms | ({} if ruleset.has_host else options) | {"table_size": night.table_size}


class MemberForm(forms.Form):
    name = forms.CharField(label=_("Member’s name"), max_length=100)

    def clean_name(self) -> User:
        if member := User.objects.holding(self.cleaned_data["name"]).first():
            return member
        raise forms.ValidationError(_("No member has that name. Check its spelling."))


class PairForm(forms.Form):
    one = forms.ModelChoiceField(User.objects.none(), label=_("First player"))
    other = forms.ModelChoiceField(User.objects.none(), label=_("Second player"))

    def __init__(self, night: Night, data: QueryDict | None) -> None:
        super().__init__(data)
        known = night.sign_ups.none() if night.anonymous else night.sign_ups.all()
        members = User.objects.filter(pk__in=known.values("member")).order_by("name_key")
        for field in self.fields.values():
            assert isinstance(field, forms.ModelChoiceField)
            field.empty_label = _("Choose a player")
            field.queryset, field.to_field_name = members, "gambler_number"


class AbsenceForm(forms.Form):
    first = make_day_field(_("First day away"))
    last = make_day_field(_("Last day away"))
