"""The forms for a phase and its polls, at a table or in a format."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine.values import Json
from games.rulesets.hosted import limits
from games.rulesets.hosted.formats import Plan, Poll, ToHolders, ToTeam, list_picks
from games.rulesets.hosted.web.fields import ListField, SeatsField, make_text_field, set_choices
from games.rulesets.hosted.web.parts import Part

SEATS = "seats"
ASKS = [
    ("option", _("One of my options")),
    ("player", _("A player")),
    ("number", _("A number")),
    ("item", _("One of their own cards or items")),
    ("text", _("Words of their own")),
]
AMONG = [
    ("others", _("Anyone else who is still in")),
    ("in", _("Anyone still in, even themselves")),
    ("out", _("Anyone who is out")),
    (SEATS, _("Players whom I choose")),
]
REVEALS = [
    ("answers", _("Every answer, by name")),
    ("counts", _("Only the counts")),
    ("host", _("Nothing, until I publish it")),
]
SILENCES = [
    ("nothing", _("Nothing")),
    ("answer", _("An answer that I state")),
    ("random", _("A random answer")),
    ("counter", _("Losing some of a counter")),
    ("out", _("Going out")),
]
OUTCOMES = [
    ("", _("Nothing: I decide")),
    ("most_voted_out", _("The player with most votes goes out")),
    ("most_voted_stays", _("Only the player with most votes stays")),
    ("majority_out", _("Those in the majority go out")),
    ("learn", _("They learn that player’s secret")),
    ("spend", _("They give up what they picked")),
]
TIES = [
    ("nobody", _("Nobody goes out")),
    ("all", _("All who are tied go out")),
    ("random", _("A lot decides")),
    ("host", _("I decide")),
]


def _number(label: Any, initial: int, least: int | None = None) -> forms.IntegerField:
    return forms.IntegerField(label=label, initial=initial, min_value=least, required=False)


class PollForm(Part):
    value_type, most, template = Poll, limits.MAX_POLLS, "hosted/poll_form.html"
    noun, add_label = _("A new poll"), _("Add a poll")

    question = forms.CharField(label=_("Question"), max_length=limits.MAX_LINE)
    key = forms.CharField(widget=forms.HiddenInput, required=False)
    asks = forms.ChoiceField(label=_("They answer with"), choices=ASKS, initial="option")
    options = ListField(label=_("Options, one on each line"), initial=["Yes", "No"], required=False)
    among = forms.ChoiceField(label=_("They can pick"), choices=AMONG, initial="others")
    among_seats = SeatsField(_("These players"), required=False)
    min_picks = _number(_("Fewest picks"), 1, least=1)
    max_picks = _number(_("Most picks"), 1, least=1)
    min = _number(_("Lowest"), 0)
    max = _number(_("Highest"), 100)
    up_to_counter = forms.ChoiceField(label=_("And no more than their"), required=False)
    about_each = forms.BooleanField(label=_("Ask it about each other player"), required=False)
    to = forms.ChoiceField(label=_("It is put to"), initial="in")
    to_seats = SeatsField(_("These players"), required=False)
    is_public = forms.BooleanField(label=_("Show a running tally"), required=False)
    reveal = forms.ChoiceField(label=_("At the close, show"), choices=REVEALS, initial="answers")
    reveal_to_all = forms.BooleanField(label=_("Show it to the whole table"), required=False)
    means = forms.ChoiceField(label=_("Silence means"), choices=SILENCES, initial="nothing")
    answer = forms.CharField(label=_("The answer"), required=False)
    counter = forms.ChoiceField(label=_("The counter"), required=False)
    amount = _number(_("How much"), 1, least=1)
    misses = _number(_("After how many misses"), 1, least=1)
    then = forms.ChoiceField(label=_("Then"), choices=OUTCOMES, required=False)
    tie = forms.ChoiceField(label=_("After a tie"), choices=TIES, initial="nobody")

    def describe(self, value: Poll) -> dict[str, Any]:
        initial = super().describe(value) | dict(value.silence)
        match value.to:
            case ToTeam(team=name):
                initial["to"] = f"team:{name}"
            case ToHolders(secret=name):
                initial["to"] = f"secret:{name}"
            case tuple():
                initial |= {"to": SEATS, "to_seats": value.to}
        if isinstance(value.among, tuple):
            initial |= {"among": SEATS, "among_seats": value.among}
        picks = () if value.silence.answer is None else list_picks(value.silence.answer)
        words = (self._name(int(each)) if value.asks == "player" else str(each) for each in picks)
        return initial | {"is_public": not value.sealed, "answer": ", ".join(words)}

    def prepare(self) -> None:
        known, now = self.known, self.initial
        # A format knows no players, so it lists seats only if it came with some.
        has_seats = bool(known.names) or SEATS in (now.get("to"), now.get("among"))
        seats = range(len(known.names) or limits.MAX_SEATS * has_seats)
        for name in ("to_seats", "among_seats"):
            set_choices(self.fields[name], [(seat, self._name(seat)) for seat in seats])
        set_choices(self.fields["among"], AMONG if has_seats else AMONG[:-1])

        kind, _colon, named = str(now.get("to")).partition(":")
        teams = dict.fromkeys([*known.teams, *[named] * (kind == "team")])
        secrets = dict.fromkeys([*known.secrets, *[named] * (kind == "secret")])
        audiences = [
            ("in", _("Everyone who is still in")),
            ("out", _("Those who are out, as a jury")),
            *((f"team:{name}", gettext("The team %s") % name) for name in teams),
            *((f"secret:{name}", gettext("Whoever holds %s") % name) for name in secrets),
            *[(SEATS, _("Players whom I choose"))] * has_seats,
        ]
        set_choices(self.fields["to"], audiences)
        for name in ("up_to_counter", "counter"):
            counters = dict.fromkeys(filter(None, [*known.counters, now.get(name)]))
            set_choices(self.fields[name], [("", "–"), *((each, each) for each in counters)])

    def gather(self, data: Json) -> Json:
        """The page hides the fields that do not go with a choice, so they are left out here."""
        asks, (kind, _colon, name) = data["asks"], data["to"].partition(":")
        wanted = ["question", "asks", "about_each", "reveal", "reveal_to_all", "then", "tie"]
        wanted += {
            "option": ["options", "min_picks", "max_picks"],
            "number": ["min", "max", "up_to_counter"],
            "text": [],
        }.get(asks, ["min_picks", "max_picks"])
        poll = super().gather({each: data[each] for each in wanted})
        if asks == "player":
            poll["among"] = self._read_seats(data, "among")
        poll["to"] = {kind: name} if name else self._read_seats(data, "to")
        return poll | {
            "key": data["key"] or f"poll {self.number}",
            "sealed": not data["is_public"],
            "silence": self._read_silence(data, poll.get("max_picks", 1)),
        }

    def _read_seats(self, data: Json, name: str) -> Any:
        if data[name] == SEATS and not data[f"{name}_seats"]:
            raise forms.ValidationError({f"{name}_seats": _("Choose at least one player.")})
        return data[f"{name}_seats"] if data[name] == SEATS else data[name]

    def _read_silence(self, data: Json, max_picks: int) -> Json:
        means = data["means"]
        wanted = {"counter": ["counter", "amount"], "out": ["misses"]}.get(means, [])
        silence = super().gather({each: data[each] for each in ["means", *wanted]})
        if means == "answer" and data["answer"]:
            words = data["answer"].split(",") if max_picks > 1 else [data["answer"]]
            picks = [self._read_pick(data, word.strip()) for word in words]
            silence["answer"] = picks if max_picks > 1 else picks[0]
        return silence

    def _read_pick(self, data: Json, word: str) -> Any:
        """One that fits nothing is passed on as it is, for the rules to refuse."""
        if data["asks"] == "number":
            return int(word) if word.removeprefix("-").isdecimal() else word
        seats = range(len(self.known.names) or limits.MAX_SEATS)
        picks: dict[str, Any] = {option: option for option in data["options"]}
        if data["asks"] == "player":
            picks = {self._name(seat): seat for seat in seats}
        alike = (pick for label, pick in picks.items() if label.casefold() == word.casefold())
        return next(alike, word) if data["asks"] in ("option", "player") else word

    def _name(self, seat: int) -> str:
        names = self.known.names
        return names[seat] if seat < len(names) else gettext("Seat %d") % (seat + 1)


class PhaseForm(Part):
    value_type, lists = Plan, {"polls": PollForm}

    title = forms.CharField(label=_("Title"), max_length=limits.MAX_NAME)
    text = make_text_field(_("What the players are told"), required=False)
    hours = forms.IntegerField(
        label=_("Length in hours"),
        help_text=_("Such as 24, 48 or 72. At a live table, an hour lasts five seconds."),
        initial=24,
        min_value=1,
        max_value=limits.MAX_HOURS,
    )
    talk = forms.BooleanField(label=_("The table may talk"), initial=True, required=False)
    jury = forms.BooleanField(label=_("Those who are out take part, as a jury"), required=False)

    def read(self) -> Json | None:
        # Two polls that were copied or added at different times may have one key.
        taken: set[str] = set()
        for poll in self.parts["polls"].forms:
            if poll.is_valid():
                key = poll.cleaned_data["key"] or f"poll {poll.number}"
                while key in taken:
                    key += "+"
                taken.add(key)
                poll.cleaned_data["key"] = key
        return super().read()
