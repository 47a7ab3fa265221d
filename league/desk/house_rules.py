"""The page on which dealers set the house rules."""

from collections.abc import Iterator

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, gettext_lazy

from accounts.requests import MemberRequest
from accounts.signup import time_zones
from games.desk import journal
from games.desk.models import HouseRules
from games.engine.phrases import Phrase, _
from league.desk.access import dealers_only
from league.standings import seasons, totals

REGISTRATION: dict[str, Phrase] = {
    HouseRules.Registration.OPEN: _("Opened registration to all."),
    HouseRules.Registration.INVITATION: _("Made registration by invitation."),
    HouseRules.Registration.CLOSED: _("Closed registration."),
}


class HouseRulesForm(forms.ModelForm[HouseRules]):
    time_zone = forms.ChoiceField(
        label=gettext_lazy("The league’s time zone"),
        help_text=gettext_lazy("Seasons, league nights and the deadline hour go by it."),
        choices=time_zones,
    )
    deadline_hour = forms.TypedChoiceField(
        label=gettext_lazy("Round deadlines up to"),
        help_text=gettext_lazy("From each table’s next phase on. Live tables are left alone."),
        choices=[
            ("", gettext_lazy("No set hour")),
            *((hour, f"{hour:02}:00") for hour in range(24)),
        ],
        coerce=int,
        empty_value=None,
        required=False,
    )

    class Meta:
        model = HouseRules
        fields = ["time_zone", "deadline_hour", "ranked_by_dealers_only", "registration"]

    def changes(self) -> Iterator[Phrase]:
        rules, hour = self.instance, self.instance.deadline_hour
        said = {
            "time_zone": _("Set the league’s time zone to {zone}.", zone=rules.time_zone),
            "deadline_hour": _("Stopped rounding deadlines.")
            if hour is None
            else _("Had deadlines rounded up to {hour}.", hour=f"{hour:02}:00"),
            "ranked_by_dealers_only": _("Kept ranked tables to dealers.")
            if rules.ranked_by_dealers_only
            else _("Let every member open ranked tables."),
            "registration": REGISTRATION[rules.registration],
        }
        return (said[name] for name in self.changed_data)


@dealers_only
def house_rules(request: MemberRequest) -> HttpResponse:
    form = HouseRulesForm(request.POST or None, instance=HouseRules.current())
    if form.is_valid():
        with transaction.atomic():
            was = totals.take_turn()
            if form.save().time_zone != was.time_zone:
                seasons.follow_the_time_zone()
            for sentence in form.changes():
                journal.record(request.user, sentence)
        messages.success(request, gettext("The house rules are saved."))
        return redirect("desk")
    return render(request, "desk/house_rules.html", {"form": form})
