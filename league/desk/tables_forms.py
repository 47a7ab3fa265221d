"""The forms of a dealer's powers over tables. A page holds several, each under its own prefix."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any, ClassVar, Self

from django import forms
from django.db.models import Manager
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import User
from games.desk.deeds import LONGEST_REASON
from games.tables.levels import Level


class MemberField(forms.CharField):
    accounts: ClassVar[Manager[User]] = User.objects

    def clean(self, value: Any) -> User:
        name = super().clean(value)
        member = self.accounts.filter(name_key=names.key_of(name)).first()
        if member is None:
            raise forms.ValidationError(_("No member is called %(name)s."), params={"name": name})
        return member


class SitterField(MemberField):
    accounts = User.with_bots


class Power(forms.Form):
    """Its cleaned data are the action's arguments."""

    title: ClassVar[Any]
    about: ClassVar[Any] = ""
    is_grave: ClassVar[bool] = False
    reason = forms.CharField(
        label=_("Reason"), help_text=_("The players read it."), max_length=LONGEST_REASON
    )

    def __init__(self, request: HttpRequest) -> None:
        was_sent = request.POST.get("action") == self.prefix
        super().__init__(request.POST if was_sent else None, label_suffix="")
        self.fields["reason"] = self.fields.pop("reason")


class Pause(Power):
    prefix, title = "pause", _("Pause")
    about = _("The clock stops, and nobody can move, until a dealer resumes play.")


class Resume(Power):
    prefix, title = "resume", _("Resume")
    about = _("The clock runs on with the time that was left.")


class Extend(Power):
    prefix, title = "extend", _("Extend the deadline")
    length = forms.IntegerField(label=_("By"), min_value=1, max_value=9999, initial=24)
    unit = forms.ChoiceField(
        label=_("Unit"),
        choices=[("minutes", _("minutes")), ("hours", _("hours")), ("days", _("days"))],
        initial="hours",
    )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors:
            data["length"] = timedelta(**{data.pop("unit"): data["length"]})
        return data


class Unseat(Power):
    leaver = SitterField(label=_("Who leaves"), widget=forms.Select)

    def among(self, players: Iterable[str]) -> Self:
        self.fields["leaver"].widget.choices = [("", ""), *((name, name) for name in players)]
        return self


class Replace(Unseat):
    prefix, title = "replace", _("Replace a player")
    about = _("The substitute takes over the hand, and is paid for the seat’s result.")
    substitute = MemberField(label=_("The substitute’s name"))


class SeatBot(Unseat):
    prefix, title = "bot", _("Give a seat to a bot")
    about = _("For a seat that its player has abandoned. Nobody is paid for the bot’s result.")
    level = forms.ChoiceField(label=_("The bot’s level"), choices=Level, initial=Level.STRONG)


class Look(Power):
    prefix, title, is_grave = "look", _("Look at the hands"), True
    about = _("The players see each look in their log, and you can never sit at this table.")
    diaries = forms.BooleanField(label=_("Read the diaries too"), required=False)


class Void(Power):
    prefix, title, is_grave = "void", _("Void the game"), True
    about = _("The game counts for nothing, and any chips are taken back. This cannot be undone.")


class Name(Power):
    prefix, title = "name", _("Name a dealer")
    about = _("A member who has never sat here gets a dealer’s powers at this table alone.")
    member = MemberField(label=_("Their name"))


class Dismiss(Power):
    prefix, title = "dismiss", _("Relieve a dealer")
    member = MemberField(label=_("Their name"))


class PauseAll(Pause):
    title = _("Pause every table")
    about = _("Every game in play stops, your own too. A table that is dealt later runs as usual.")


class ResumeAll(Resume):
    title = _("Resume every table")
    about = _("This undoes a pause of every table. One that was paused by itself stays paused.")
    faulty = forms.BooleanField(label=_("Also those paused for a fault"), required=False)
    agreed = forms.BooleanField(label=_("Also those paused by their players"), required=False)


class ExtendAll(Extend):
    title = _("Extend every deadline")
    about = _("Tables where you have had a seat are left as they are.")


class Search(forms.Form):
    find = forms.CharField(label=_("Find by player or table letters"), required=False)
    show = forms.CharField(widget=forms.HiddenInput, required=False)
