"""The form for a whole format."""

from typing import Any

from django import forms
from django.conf import settings
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.engine.values import Json
from games.rulesets.hosted import limits
from games.rulesets.hosted.formats import Counter, Deck, Format, FormatPhase, Secret
from games.rulesets.hosted.web.fields import ItemsField, ListField, make_text_field
from games.rulesets.hosted.web.parts import ADD, Known, Part
from games.rulesets.hosted.web.plans import PhaseForm
from games.tables.web_half import FormPage

TITLE = _("A format")
UNCHANGED = "unchanged"
SPARE_INPUTS = 10
"""For the page's own, such as its token and the button that was pressed."""


def edit_format(options: Json, posted: QueryDict | None) -> FormPage:
    """It never shows a form that Django would refuse unread, with all that was typed in it."""
    if posted is not None and UNCHANGED in posted:
        return FormPage(TITLE, "hosted/too_large.html", {}, options)
    format = Format.model_validate(options)
    form = FormatForm(Known(), "format", posted, format)
    is_full = form.count_inputs() + SPARE_INPUTS > settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
    if is_full and posted is None:
        return FormPage(TITLE, "hosted/too_large.html", {})
    if is_full and posted and (full_list := posted.get(ADD)):
        unadded = posted.copy()
        unadded[ADD] = ""
        context = {"form": FormatForm(Known(), "format", unadded, format), "full_list": full_list}
        return FormPage(TITLE, "hosted/editor.html", context)
    return FormPage(TITLE, "hosted/editor.html", {"form": form}, form.read())


def _name(label: Any, help_text: Any = "", required: bool = False) -> forms.CharField:
    return forms.CharField(
        label=label, help_text=help_text, max_length=limits.MAX_NAME, required=required
    )


def _headcount(label: Any, initial: int, least: int = 0) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, initial=initial, min_value=least, max_value=limits.MAX_SEATS
    )


class SecretForm(Part):
    value_type, most = Secret, limits.MAX_SEATS
    noun, add_label = _("A new secret"), _("Add a secret")

    name = _name(_("Name"), _("A role, a word or a number."), required=True)
    about = make_text_field(_("What its holder is told"), required=False)
    count = forms.IntegerField(
        label=_("How many are dealt"),
        help_text=_("Leave it empty for everyone who gets no other."),
        initial=1,
        required=False,
    )
    more_at = ListField(
        label=_("One more at these table sizes"),
        help_text=_("With 11, a table of eleven or more gets another."),
        required=False,
    )
    team = _name(_("Team"), _("Its holders know each other, and share a room."))
    side = _name(_("Side"), _("Those with whom its holders win."))
    seen_as = _name(_("Seen as"), _("What a poll learns of its holder, if not its name."))

    def prepare(self) -> None:
        for known, name in ((self.known.secrets, "name"), (self.known.teams, "team")):
            known += filter(None, [(self.initial.get(name) or "").strip()])

    def gather(self, data: Json) -> Json:
        sizes = [int(each) if each.isdecimal() else each for each in data["more_at"]]
        return super().gather(data) | {"count": data["count"], "more_at": sizes}


class CounterForm(Part):
    value_type, most = Counter, limits.MAX_COUNTERS
    noun, add_label = _("A new counter"), _("Add a counter")

    name = _name(_("Name"), _("Such as coins, lives or points."), required=True)
    start = forms.IntegerField(label=_("Everyone starts with"), initial=0)
    public = forms.BooleanField(label=_("Everyone can see it"), initial=True, required=False)

    def prepare(self) -> None:
        self.known.counters += filter(None, [(self.initial.get("name") or "").strip()])


class DeckForm(Part):
    value_type, most = Deck, limits.MAX_DECKS
    noun, add_label = _("A new deck"), _("Add a deck")

    name = _name(_("Name"), required=True)
    cards = ItemsField(
        label=_("Its cards, one on each line"),
        help_text=_("Leave it empty for the usual 52. Write a playing card as 7S, QH or JKB."),
        required=False,
    )

    def gather(self, data: Json) -> Json:
        return {name: each for name, each in data.items() if each}


class FormatPhaseForm(PhaseForm):
    value_type, most = FormatPhase, limits.MAX_FORMAT_PHASES
    noun, add_label = _("A new phase"), _("Add a phase")

    title = _name(_("Title"), _("In “Round {n}”, the {n} counts the rounds."), required=True)
    reword = forms.BooleanField(label=_("I word its first question each time"), required=False)
    min_in = _headcount(_("Only with at least so many still in"), 0)
    max_in = _headcount(_("And at most so many"), limits.MAX_SEATS)


class FormatForm(Part):
    value_type = Format
    # The phases come last, since their polls offer the secrets, teams and counters.
    lists = {
        "secrets": SecretForm,
        "counters": CounterForm,
        "decks": DeckForm,
        "phases": FormatPhaseForm,
    }

    title = _name(_("Title"), _("The game’s name in the lobby and the standings."), required=True)
    rules = make_text_field(
        _("Rules"), 5, help_text=_("Players read them before they join."), required=False
    )
    min_seats = _headcount(_("Fewest players"), limits.MIN_SEATS, limits.MIN_SEATS)
    max_seats = _headcount(_("Most players"), limits.MAX_SEATS, limits.MIN_SEATS)
    silences_out = forms.BooleanField(label=_("Those who are out may not talk"), required=False)
    unmasks_out = forms.BooleanField(label=_("Show their secrets as they go out"), required=False)
    ends_at = _headcount(_("Suggest the end with so few still in"), 1)
    wins_at_parity = _name(_("A side that wins once it is half of those still in"))
