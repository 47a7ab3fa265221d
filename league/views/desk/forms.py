"""The desk's forms. A page holds several powers over a table, each with a prefix of its own."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import Any, ClassVar, Self

from allauth.account.forms import ResetPasswordKeyForm
from django import forms
from django.db import transaction
from django.db.models import Manager
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import User
from accounts.signup import list_time_zones
from games.engine.phrases import Phrase, listed, phrase
from games.moderation.audit import MAX_REASON_LENGTH
from games.moderation.models import HouseRules
from games.notices.models import Webhook
from games.tables.models import Level
from games.tables.sitters import Sitter
from league.adapter import revoke_access
from league.common.fields import PrizesField

REGISTRATION: dict[str, Phrase] = {
    HouseRules.Registration.OPEN: phrase("Opened registration to all."),
    HouseRules.Registration.INVITATION: phrase("Made registration by invitation."),
    HouseRules.Registration.CLOSED: phrase("Closed registration."),
}


class MemberField(forms.CharField):
    accounts: ClassVar[Manager[User]] = User.objects

    def clean(self, value: Any) -> User:
        name = super().clean(value)
        member = self.accounts.filter(name_key=names.make_name_key(name)).first()
        if member is None:
            raise forms.ValidationError(_("No member is called %(name)s."), params={"name": name})
        return member


class SitterField(MemberField):
    accounts = User.with_bots


class PowerForm(forms.Form):
    """Its cleaned data are the action's arguments."""

    title: ClassVar[Any]
    about: ClassVar[Any] = ""
    is_grave: ClassVar[bool] = False
    reason = forms.CharField(
        label=_("Reason"), help_text=_("The players read it."), max_length=MAX_REASON_LENGTH
    )

    def __init__(self, request: HttpRequest) -> None:
        was_sent = request.POST.get("action") == self.prefix
        super().__init__(request.POST if was_sent else None, label_suffix="")
        self.fields["reason"] = self.fields.pop("reason")


class PauseForm(PowerForm):
    prefix, title = "pause", _("Pause")
    about = _("The clock stops, and nobody can move, until a dealer resumes play.")


class ResumeForm(PowerForm):
    prefix, title = "resume", _("Resume")
    about = _("The clock runs on with the time that was left.")


class ExtendForm(PowerForm):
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


class UnseatForm(PowerForm):
    leaver = SitterField(label=_("Who leaves"), widget=forms.Select)

    def among(self, players: Iterable[Sitter]) -> Self:
        by_name = {player.name: player for player in players}
        choices = [("", ""), *((name, name) for name in by_name)]
        if any(player.is_disguised for player in by_name.values()):
            self.fields["leaver"] = forms.TypedChoiceField(
                label=self.fields["leaver"].label,
                choices=choices,
                coerce=lambda alias: User.with_bots.get(pk=by_name[alias].account),
            )
        self.fields["leaver"].widget.choices = choices
        return self


class ReplaceForm(UnseatForm):
    prefix, title = "replace", _("Replace a player")
    about = _("The substitute takes over the hand, and is paid for the seat’s result.")
    substitute = MemberField(label=_("The substitute’s name"))


class SeatBotForm(UnseatForm):
    prefix, title = "bot", _("Give a seat to a bot")
    about = _("For a seat that its player has abandoned. Nobody is paid for the bot’s result.")
    level = forms.ChoiceField(label=_("The bot’s level"), choices=Level, initial=Level.STRONG)


class HandOverForm(PowerForm):
    prefix, title = "hand-over", _("Hand the table to another host")
    about = _("They take the host’s place, and see everything. Any co-hosts stay.")
    member = MemberField(label=_("The new host’s name"))


class InspectionForm(PowerForm):
    prefix, title, is_grave = "look", _("Look at the hands"), True
    about = _("The players see each look in their log, and you can never sit at this table.")
    diaries = forms.BooleanField(label=_("Read the diaries and private rooms too"), required=False)


class VoidForm(PowerForm):
    prefix, title, is_grave = "void", _("Void the game"), True
    about = _("The game counts for nothing, and any chips are taken back. This cannot be undone.")


class NameDealerForm(PowerForm):
    prefix, title = "name", _("Name a dealer")
    about = _("A member who has never sat here gets a dealer’s powers at this table alone.")
    member = MemberField(label=_("Their name"))


class DismissDealerForm(PowerForm):
    prefix, title = "dismiss", _("Relieve a dealer")
    member = MemberField(label=_("Their name"))


class PauseAllForm(PauseForm):
    title = _("Pause every table")
    about = _("Every game in play stops, your own too. A table that is dealt later runs as usual.")


class ResumeAllForm(ResumeForm):
    title = _("Resume every table")
    about = _("This undoes a pause of every table. One that was paused by itself stays paused.")
    faulty = forms.BooleanField(label=_("Also those paused for a fault"), required=False)
    agreed = forms.BooleanField(label=_("Also those paused by their players"), required=False)


class ExtendAllForm(ExtendForm):
    title = _("Extend every deadline")
    about = _("Tables where you have had a seat are left as they are, unless anonymous.")


class TableSearchForm(forms.Form):
    find = forms.CharField(label=_("Find by player or table letters"), required=False)
    show = forms.CharField(widget=forms.HiddenInput, required=False)


class HouseRulesForm(forms.ModelForm[HouseRules]):
    time_zone = forms.ChoiceField(
        label=_("The league’s time zone"),
        help_text=_("Seasons, league nights and the deadline hour go by it."),
        choices=list_time_zones,
    )
    deadline_hour = forms.TypedChoiceField(
        label=_("Round deadlines up to"),
        help_text=_("From each table’s next phase on. Live tables are left alone."),
        choices=[
            ("", _("No set hour")),
            *((hour, f"{hour:02}:00") for hour in range(24)),
        ],
        coerce=int,
        empty_value=None,
        required=False,
    )
    prizes = PrizesField(
        label=_("The usual prizes"),
        help_text=_(
            "The chips for a sole winner, for each of two, for each of three, and so on. "
            "A table keeps the prizes that it was opened with."
        ),
    )

    class Meta:
        model = HouseRules
        fields = [
            "time_zone",
            "deadline_hour",
            "prizes",
            "ranked_by_dealers_only",
            "ranked_for_people_only",
            "registration",
            "dealers_need_second_step",
        ]
        help_texts = {
            "ranked_for_people_only": _(
                "Such a table refuses moves by token. Whoever opens one on the site can choose "
                "otherwise, and a table that a program opens is left as it asks."
            ),
            "dealers_need_second_step": _(
                "Dealers can see hands. One who has neither can still play, but cannot deal."
            ),
        }

    def clean_prizes(self) -> list[int]:
        prizes: list[int] = self.cleaned_data["prizes"] or self.instance.prizes
        return prizes

    def changes(self) -> Iterator[Phrase]:
        rules, hour = self.instance, self.instance.deadline_hour
        said = {
            "time_zone": phrase("Set the league’s time zone to {zone}.", zone=rules.time_zone),
            "deadline_hour": phrase("Stopped rounding deadlines.")
            if hour is None
            else phrase("Had deadlines rounded up to {hour}.", hour=f"{hour:02}:00"),
            "ranked_by_dealers_only": phrase("Kept ranked tables to dealers.")
            if rules.ranked_by_dealers_only
            else phrase("Let every member open ranked tables."),
            "ranked_for_people_only": phrase("Made ranked tables for people only, by default.")
            if rules.ranked_for_people_only
            else phrase("Let programs play at ranked tables, by default."),
            "prizes": phrase("Set the usual prizes to {chips}.", chips=listed(rules.prizes)),
            "registration": REGISTRATION[rules.registration],
            "dealers_need_second_step": phrase("Required a passkey or a one-time code of dealers.")
            if rules.dealers_need_second_step
            else phrase("Stopped requiring a passkey or a one-time code of dealers."),
        }
        return (said[name] for name in self.changed_data)


class MemberSearchForm(forms.Form):
    name = forms.CharField(label=_("Find by name"), required=False)


class ReasonForm(forms.Form):
    reason = forms.CharField(label=_("Reason"), help_text=_("The member reads it."), max_length=200)


class NewPasswordForm(ResetPasswordKeyForm):  # type: ignore[misc]
    """Where the mailed link leads."""

    @transaction.atomic
    def save(self) -> None:
        super().save()
        revoke_access(self.user)


class InvitationForm(forms.Form):
    people = forms.IntegerField(
        label=_("How many may use it"), min_value=1, max_value=500, initial=1
    )


class HidePostForm(forms.Form):
    post = forms.RegexField(
        r"^[-a-z0-9]{1,40}\.[1-9][0-9]{0,8}$",
        widget=forms.HiddenInput,
        error_messages=dict.fromkeys(["required", "invalid"], _("Choose a post.")),
    )
    reason = forms.CharField(label=_("Reason"), max_length=MAX_REASON_LENGTH)

    def clean_post(self) -> tuple[str, int]:
        """Its room's key, and its number."""
        key, number = self.cleaned_data["post"].split(".")
        return key, int(number)


class WebhookPostsForm(forms.Form):
    posts = forms.ChoiceField(
        label=_("What the channel gets"),
        help_text=_("In Discord, a member can ask to be mentioned when a phase opens."),
        choices=Webhook.Posts,
        widget=forms.RadioSelect,
    )


class WebhookForm(forms.Form):
    url = forms.CharField(
        label=_("Webhook address"),
        help_text=_("Whoever has it can post to the channel, so it is not shown again."),
        widget=forms.URLInput({"autocomplete": "off"}),
    )
