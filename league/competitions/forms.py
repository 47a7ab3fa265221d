"""The dealers' forms: a cup's terms with a small form for each round, and their powers."""

from datetime import timedelta
from typing import Any, ClassVar

from django import forms
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.engine.values import Json
from games.exceptions import ActionError
from games.moderation.audit import MAX_REASON_LENGTH
from games.tables import formats, plugins
from games.tables.rendering.tags import game_title, text
from league.common.fields import MembersField, PrizesField
from league.common.forms import TableTermsForm
from league.competitions import planning, stages
from league.competitions.models import Cup, Stage
from league.competitions.seeding import MAX_ENTRANTS
from league.standings.forms import PlayerField

MINUTE = timedelta(minutes=1)
INTERVALS = {
    5: _("5 minutes"),
    60: _("1 hour"),
    24 * 60: _("1 day"),
    3 * 24 * 60: _("3 days"),
    7 * 24 * 60: _("1 week"),
}
Games = dict[str, tuple[str, str, Json]]
"""By the choice's value: its label, the game's slug and its options in full."""


def list_games(dealer: User) -> Games:
    """Each game as it comes and with each of its switches, and each format of a hosted one."""
    games: Games = {}
    for slug, ruleset in plugins.list_playable().items():
        title, usual = text(ruleset.title), ruleset.read_options({}).as_json()
        games[slug] = title, slug, usual
        if ruleset.has_host:
            for known in formats.list_formats(dealer, ruleset):
                label = gettext("%s, hosted") % known.title
                games[f"{slug}:{known.key}"] = label, slug, known.options
            continue
        for name, option in ruleset.options_type.model_fields.items():
            if usual.get(name) is False:
                label = f"{title}: {gettext(option.title or name)}"
                games[f"{slug}:{name}"] = label, slug, usual | {name: True}
    return games


class StageForm(forms.Form):
    game = forms.ChoiceField(label=_("Game"))
    table_size = forms.IntegerField(
        label=_("Players at a table"), required=False, min_value=2, max_value=100
    )
    advancing = forms.IntegerField(
        label=_("Of whom go through"), required=False, min_value=1, max_value=100
    )

    def __init__(
        self, games: Games, data: QueryDict | None, number: int, stage: Stage | None
    ) -> None:
        """The final is number 0."""
        super().__init__(data, prefix=f"round{number}" if number else "final", label_suffix="")
        self.number, self.games = number, dict(games)
        if stage:
            alike = (
                key
                for key, (_label, *terms) in games.items()
                if terms == [stage.game, stage.options]
            )
            if (key := next(alike, None)) is None:  # Such as another dealer's own format.
                key = "kept"
                self.games[key] = game_title(stage), stage.game, stage.options
            self.initial = {
                "game": key,
                "table_size": stage.table_size,
                "advancing": stage.advancing,
            }
        choices = [(key, label) for key, (label, *_terms) in self.games.items()]
        if number:
            choices.insert(
                0, ("", gettext("As the round before") if number > 1 else gettext("As the final"))
            )
            self.fields["game"].required = False
        else:
            del self.fields["advancing"]
            self.fields["table_size"].label = _("Players, at most")
        self.fields["game"].choices = choices  # type: ignore[attr-defined]

    def build_stage(self, like: Stage | None) -> Stage | None:
        """`like` gives the game if none is chosen. None if it was left empty, or is wrong."""
        typed = self.cleaned_data
        if typed["game"]:
            _label, game, options = self.games[typed["game"]]
        elif like and any(typed.values()):
            game, options = like.game, like.options
        else:
            return None
        try:
            return stages.build_stage(game, options, typed["table_size"], typed.get("advancing", 0))
        except ActionError as refusal:
            self.add_error(None, str(refusal))
            return None


class CupForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=planning.MAX_NAME_LENGTH)
    starts_at = forms.DateTimeField(
        label=_("The first round is dealt"),
        help_text=_("In your time zone. Entries close then."),
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )
    is_open = forms.BooleanField(label=_("Any member may enter"), required=False, initial=True)
    members = MembersField(
        label=_("Enter these members"),
        help_text=_("A name on each line. They are told, and can withdraw."),
        required=False,
    )
    limit = forms.IntegerField(
        label=_("How many play"),
        help_text=_("Leave it empty for all. Otherwise the lower seeds wait as reserves."),
        required=False,
        min_value=2,
        max_value=MAX_ENTRANTS,
    )
    seeding = forms.ChoiceField(
        label=_("Seeding"),
        help_text=_("Top seeds are kept apart, get any byes, and win ties."),
        choices=Cup.Seeding,
        initial=Cup.Seeding.STANDINGS,
        widget=forms.RadioSelect,
    )
    pace = TableTermsForm.base_fields["pace"]
    interval = forms.TypedChoiceField(
        label=_("Time between rounds"),
        help_text=_("In which someone who is through can still give up their seat."),
        choices=[*INTERVALS.items()],
        coerce=lambda minutes: int(minutes) * MINUTE,
        initial=24 * 60,
    )
    ranked = forms.BooleanField(
        label=_("Ranked"),
        help_text=_("Its games pay chips, which count for the season as a night’s do."),
        required=False,
        initial=True,
    )
    prizes = PrizesField(
        label=_("The final’s prizes"),
        help_text=_("Chips for first, second and so on, such as 20, 10, 5. Empty for the usual."),
    )

    def __init__(self, data: QueryDict | None, cup: Cup | None, dealer: User) -> None:
        initial = vars(cup) | {"interval": cup.interval // MINUTE} if cup else {}
        super().__init__(data, initial=initial, label_suffix="")
        if cup:
            del self.fields["members"]
            self._fit_to(cup)
        plan: list[Stage | None] = [*stages.list_stages(cup)] if cup else [None]
        games, final = list_games(dealer), plan.pop()
        plan += [None] * (stages.MAX_EARLY_STAGES - len(plan))
        self.early = [StageForm(games, data, at, stage) for at, stage in enumerate(plan, start=1)]
        self.final = StageForm(games, data, 0, final)

    def _fit_to(self, cup: Cup) -> None:
        if cup.season or not cup.is_coming:
            for name in ("name", "starts_at", "is_open", "limit"):
                del self.fields[name]
        if not cup.is_coming:
            del self.fields["seeding"]
        if cup.season:
            self.fields["ranked"].help_text = _("Its games pay chips, which count for all time.")

    def clean(self) -> dict[str, Any]:
        every = [self.final, *self.early]
        if all(form.is_valid() for form in every):
            last = self.cleaned_data["final"] = self.final.build_stage(None)
            self.cleaned_data["early"] = early = []
            for form in self.early:
                if stage := form.build_stage(last):
                    early.append(last := stage)
        if any(form.errors for form in every):
            raise forms.ValidationError(_("Check the rounds below."))
        return self.cleaned_data

    def get_entry(self) -> planning.Entry | None:
        names = ("name", "starts_at", "is_open", "limit")
        typed = self.cleaned_data
        return planning.Entry(*map(typed.__getitem__, names)) if "name" in typed else None

    def get_rules(self) -> planning.Rules:
        names = ("final", "early", "pace", "interval", "ranked", "prizes", "seeding")
        typed = self.cleaned_data
        return planning.Rules(**{name: typed[name] for name in names if name in typed})


class PowerForm(forms.Form):
    """As those over a table. Its cleaned data are the action's arguments."""

    title: ClassVar[Any]
    about: ClassVar[Any]
    is_grave: ClassVar[bool] = False
    reason = forms.CharField(
        label=_("Reason"), help_text=_("Everyone can read it."), max_length=MAX_REASON_LENGTH
    )

    def __init__(self, request: HttpRequest, **initial: object) -> None:
        sent = request.POST if request.POST.get("action") == self.prefix else None
        super().__init__(sent, initial=initial, label_suffix="")
        self.fields["reason"] = self.fields.pop("reason")
        self.fields["reason"].required = self.is_grave


class DealNowForm(PowerForm):
    prefix, title = "deal", _("Deal now")
    about = _("What waits for its hour is dealt at once, so nobody else can enter or decline.")


class AddPlayerForm(PowerForm):
    prefix, title = "add", _("Put a player in")
    about = _("Before a deal. During a game, replace a player at their table instead.")
    member = PlayerField(label=_("Their name"), widget=forms.TextInput)
    leaver = PlayerField(label=_("In place of, if anyone"), required=False, widget=forms.TextInput)


class RemovePlayerForm(PowerForm):
    prefix, title = "remove", _("Take a player out")
    about = _("They are told, and the first reserve gets their seat.")
    player = PlayerField(label=_("Their name"), widget=forms.TextInput)


class HoldForm(PowerForm):
    prefix, title = "hold", _("Put it on hold")
    about = _("Games in play go on, but nothing more is dealt until you let it go on.")


class ReleaseForm(PowerForm):
    prefix, title = "release", _("Let it go on")
    about = _("Whatever fell due meanwhile is dealt at once.")


class TakeBackForm(PowerForm):
    prefix, title, is_grave = "back", _("Take back the latest round"), True
    about = _(
        "Its games are voided, which cannot be undone, and the competition waits on hold before "
        "it. A void game of the round before is then played again."
    )
    number = forms.IntegerField(widget=forms.HiddenInput)


class CancelForm(PowerForm):
    prefix, title, is_grave = "cancel", _("Call it off"), True
    about = _(
        "This cannot be undone. Games in play go on, and chips stay. "
        "If it was to decide a season’s title, the season’s table does."
    )
