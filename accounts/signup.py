"""What sign-up asks beyond allauth's own fields. allauth imports this before its forms."""

from functools import cache
from zoneinfo import available_timezones

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import User


@cache
def list_time_zones() -> list[tuple[str, str]]:
    places = sorted(zone for zone in available_timezones() if "/" in zone)
    return [(zone, zone.replace("_", " ")) for zone in ["UTC", *places]]


class SignupExtras(forms.Form):
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        help_text=_("Deadlines are shown in this zone."),
        choices=list_time_zones,
        required=False,
        widget=forms.Select(attrs={"data-guess-zone": True}),
    )
    field_order = ["username", "email", "password1", "time_zone"]

    def signup(self, request: HttpRequest, user: User) -> None:
        user.time_zone = self.cleaned_data["time_zone"] or user.time_zone
        user.save(update_fields=["time_zone"])
