"""The form for a new table's terms, and the options that a night's form shares with it."""

from datetime import datetime
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.engine.ruleset import AnyRuleset
from games.engine.values import Json
from games.moderation.models import HouseRules
from games.tables import formats
from games.tables.models import MAX_NAME_LENGTH, Level, Pace
from league.common.fields import MembersField, PrizesField

OPTION = "option_"
KEPT = "kept"
HOSTED_PACES = [
    (Pace.OFFICIAL, _("Official: every phase runs for as long as you give it")),
    (Pace.BRISK, _("Brisk: the same deadlines, but it moves on once all are Ready")),
    (Pace.LIVE, _("Live: five seconds for each hour, for one sitting")),
]


class OptionsForm(forms.Form):
    """A game's options are a field each or, where it has a host, the choice of a format."""

    def add_options(self, ruleset: AnyRuleset, user: User, kept: Json | None = None) -> None:
        """`kept` is a format that is in use already, and perhaps saved nowhere else."""
        self.formats: dict[str, Json] | None = None
        if not ruleset.has_host:
            for name, schema in ruleset.options_type.model_json_schema()["properties"].items():
                self.fields[OPTION + name] = build_option_field(schema)
            return
        known = formats.list_formats(user, ruleset)
        self.formats = {"": {}} | {each.key: each.options for each in known}
        choices = [("", gettext("None: I will set it up as we go"))]
        choices += [(each.key, _label_format(ruleset, each)) for each in known]
        if kept is not None:
            self.formats[KEPT], self.initial["format"] = kept, KEPT
            choices.insert(0, (KEPT, gettext("The one that it has now")))
        added: dict[str, forms.Field] = {
            "format": forms.ChoiceField(label=_("Format"), choices=choices, required=False),
            OPTION + "title": forms.CharField(
                label=_("Title"),
                help_text=_("The game’s name, here and in the standings. A format has its own."),
                required=False,
            ),
            OPTION + "rules": forms.CharField(
                label=_("Rules"),
                help_text=_("Players read them before they join. A format has its own."),
                required=False,
                widget=forms.Textarea({"rows": 3}),
            ),
        }
        takes = {"format", *(OPTION + name for name in ruleset.options_type.model_fields)}
        self.fields = {name: field for name, field in added.items() if name in takes} | self.fields

    def follow_house_rule(self) -> None:
        """While ranked tables are for people by default, there are three answers and not two."""
        if HouseRules.current().ranked_for_people_only:
            choices = [
                ("unknown", _("If it is ranked, as the house rules say")),
                ("true", _("Yes")),
                ("false", _("No: programs may play too")),
            ]
            box, widget = self.fields["people_only"], forms.NullBooleanSelect()
            widget.choices = choices
            self.fields["people_only"] = forms.NullBooleanField(
                label=box.label, help_text=box.help_text, widget=widget
            )

    def gather_options(self) -> dict[str, Any]:
        """The cleaned data, with the options' fields as one value, `options`."""
        terms = dict(self.cleaned_data)
        if not isinstance(self.fields["people_only"], forms.NullBooleanField):
            terms["people_only"] = terms["people_only"] or None
        names = [name for name in terms if name.startswith(OPTION)]
        options = {name.removeprefix(OPTION): terms.pop(name) for name in names}
        if self.formats is not None:
            typed = {name: text for name, text in options.items() if text}
            options = self.formats[terms.pop("format")] | typed
        return terms | {"options": options}


def _label_format(ruleset: AnyRuleset, known: formats.KnownFormat) -> str:
    counts = ruleset.seat_counts_for(ruleset.read_options(known.options))
    about = {"title": known.title, "least": counts[0], "most": counts[-1]}
    if known.is_own:
        return gettext("%(title)s, your own (%(least)d to %(most)d players)") % about
    return gettext("%(title)s (%(least)d to %(most)d players)") % about


class TableTermsForm(OptionsForm):
    seats = forms.TypedChoiceField(label=_("Players"), coerce=int)
    pace = forms.TypedChoiceField(
        label=_("Pace"),
        coerce=Pace,
        initial=Pace.OFFICIAL,
        widget=forms.RadioSelect,
        choices=[
            (Pace.OFFICIAL, _("Official: every phase runs its full 24, 48 or 72 hours")),
            (Pace.BRISK, _("Brisk: the same deadlines, but it moves on once all are Ready")),
            (Pace.LIVE, _("Live: 2, 4 or 6 minutes a phase, for one sitting")),
        ],
    )
    ranked = forms.BooleanField(
        label=_("Ranked"),
        help_text=_("The winners’ poker chips count in the standings."),
        required=False,
        initial=True,
    )
    bots = forms.IntegerField(
        label=_("Seats for bots"),
        help_text=_("Only if unranked. With bots in every other seat, there are no deadlines."),
        required=False,
        min_value=0,
    )
    bot_level = forms.ChoiceField(label=_("The bots’ level"), choices=Level, required=False)
    private = forms.BooleanField(
        label=_("By invitation"),
        help_text=_("Only people with your link can join, and nobody else can watch."),
        required=False,
    )
    anonymous = forms.BooleanField(
        label=_("Anonymous"),
        help_text=_("Players have aliases, and nobody is told who they are until the result."),
        required=False,
    )
    people_only = forms.BooleanField(
        label=_("People only"),
        help_text=_("No bot sits here, and no program can move by token."),
        required=False,
    )
    name = forms.CharField(
        label=_("The table’s name"),
        help_text=_("Optional. Without one, it goes by its game and four letters."),
        required=False,
        max_length=MAX_NAME_LENGTH,
    )
    reserved_for = MembersField(
        label=_("Keep seats for"),
        help_text=_("A member’s name on each line. They are told. Other seats stay open."),
        required=False,
    )
    starts_at = forms.DateTimeField(
        label=_("Deal no earlier than"),
        help_text=_("In your time zone. Leave it empty to deal as soon as the table is full."),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}),
    )
    least_reliability = forms.IntegerField(
        label=_("Least reliability, in per cent"),
        help_text=_("The share of their deadlines that a player must have met. Newcomers may sit."),
        required=False,
        min_value=0,
        max_value=100,
    )
    allows_extensions = forms.BooleanField(
        label=_("Allow extensions"),
        help_text=_("Once in the game, each player may add 24 hours (2 minutes if live)."),
        required=False,
        initial=True,
    )
    shows_ready = forms.BooleanField(
        label=_("Show how many are Ready"),
        help_text=_("At a brisk or live table. It gives the number, and never the names."),
        required=False,
    )
    allows_private_talks = forms.BooleanField(
        label=_("Allow private talks"),
        help_text=_("Players may write to each other in secret, and so make deals."),
        required=False,
    )
    by_dealer = forms.ChoiceField(
        label=_("A dealer’s table (counts for the season, if ranked)"),
        required=False,
        initial="",
        widget=forms.RadioSelect,
        choices=[
            ("", _("No: I open it as a member")),
            ("seated", _("Yes, and I play")),
            ("unseated", _("Yes, and I take no seat")),
        ],
    )
    prizes = PrizesField(
        label=_("Prizes by place"),
        help_text=_("Chips for first, second and so on, such as 10, 5, 2. Empty for the usual."),
    )

    def __init__(
        self, ruleset: AnyRuleset, data: QueryDict | None, user: User, format_key: str = ""
    ) -> None:
        initial = {"seats": ruleset.usual_seats, "format": format_key}
        super().__init__(data, initial=initial, label_suffix="")
        if not user.is_dealer:
            del self.fields["by_dealer"], self.fields["prizes"]
        self.fields["seats"].choices = [(n, n) for n in ruleset.seat_counts]  # type: ignore[attr-defined]
        self.add_options(ruleset, user)
        self.follow_house_rule()
        if ruleset.has_host:
            self._fit_to_host(user)

    def _fit_to_host(self, user: User) -> None:
        for name in (
            "bots",
            "bot_level",
            "shows_ready",
            *([] if user.may_host_ranked else ["ranked"]),
        ):
            del self.fields[name]
        self.fields["pace"].choices = HOSTED_PACES  # type: ignore[attr-defined]
        if "by_dealer" in self.fields:
            self.fields["by_dealer"] = forms.BooleanField(
                label=self.fields["by_dealer"].label, required=False
            )

    def clean_starts_at(self) -> datetime | None:
        starts_at: datetime | None = self.cleaned_data["starts_at"]
        if starts_at and starts_at < timezone.now():
            raise forms.ValidationError(_("That time has passed. Choose a later one, or none."))
        return starts_at

    def terms(self) -> dict[str, Any]:
        terms = self.gather_options()
        return terms | {
            "least_reliability": terms["least_reliability"] or 0,
            "bots": terms.get("bots") or 0,
            "bot_level": terms.get("bot_level") or Level.WEAK,
            "by_dealer": bool(terms.get("by_dealer")),
            "players": [] if terms.get("by_dealer") == "unseated" else None,
        }


def build_option_field(schema: Json) -> forms.Field:
    """A game's option is a switch, a choice, or else any JSON value, such as a number."""
    about: dict[str, Any] = {
        "label": gettext(schema.get("title", "")),
        "help_text": gettext(schema.get("description", "")),
        "initial": schema.get("default"),
    }
    if schema.get("type") == "boolean":
        return forms.BooleanField(required=False, **about)
    if choices := {str(choice): choice for choice in schema.get("enum", ())}:
        return forms.TypedChoiceField(choices=[*choices.items()], coerce=choices.get, **about)
    return forms.JSONField(widget=forms.TextInput, **about)
