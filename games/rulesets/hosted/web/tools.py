"""The host's tools. Each is a form with a page of its own, and makes one move or a few."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, ClassVar, get_args

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from pydantic import ValidationError

from games.engine.cards import DECK
from games.engine.phrases import shown
from games.engine.values import Json, Value
from games.rulesets.hosted import limits
from games.rulesets.hosted.formats import Format, Plan, Poll
from games.rulesets.hosted.moves import HostMove
from games.rulesets.hosted.view import View
from games.rulesets.hosted.web.fields import (
    Chips,
    ItemsField,
    ListField,
    SeatField,
    SeatsField,
    make_text_field,
    set_choices,
)
from games.rulesets.hosted.web.parts import Known, show_errors
from games.rulesets.hosted.web.plans import PhaseForm
from games.tables.rendering.sentences import TextRenderer
from games.tables.sight import VisibleTable
from games.tables.web_half import FormPage

PHASE = "phase"
USUAL_DECK = "Cards"
MOVE_TYPES: dict[str, type[Value]] = {
    kind.model_fields["type"].default: kind for kind in get_args(HostMove)
}


def open_tool(
    sight: VisibleTable, name: str, query: QueryDict, posted: QueryDict | None
) -> FormPage | None:
    if name == PHASE:
        return _open_phase_tool(sight, query, posted)
    if name not in TOOLS:
        return None
    form = TOOLS[name](sight, posted)
    return FormPage(form.title, "hosted/tool.html", {"form": form}, form.read())


def list_tools(view: View) -> list[tuple[Any, list[tuple[str, Any]]]]:
    """By group, the names and titles of those that are of use just now."""
    groups = defaultdict(list)
    for name, tool in TOOLS.items():
        if tool.is_of_use(view):
            groups[tool.group].append((name, tool.title))
    return [*groups.items()]


def _open_phase_tool(sight: VisibleTable, query: QueryDict, posted: QueryDict | None) -> FormPage:
    view: View = sight.view
    assert view.console is not None
    assert view.holdings is not None
    format = Format.model_validate(sight.table.options)
    held = [secret for holding in view.holdings for secret in holding.secrets]
    known = Known(
        [player.name for player in sight.players],
        [team.name for team in view.teams],
        [*(secret.name for secret in format.secrets), *sorted(held)],
        [counter.name for counter in view.counters],
    )
    chosen = {str(at): each for at, each in enumerate(view.console.phases)}.get(
        query.get("from", "")
    )
    form = PhaseForm(known, "plan", posted, chosen or _draft_phase(view))
    kind = "open" if view.title is None else "queue"
    # What the button said, though a phase may have opened or closed since the page was drawn.
    meant = posted.get("kind", kind) if posted else kind
    more = {"type": meant, "format_phase": chosen.format_phase if chosen else None}
    plan = form.read()
    title = _("Open a phase") if kind == "open" else _("Queue a phase")
    context = {"form": form, "action": title, "kind": kind}
    return FormPage(title, "hosted/phase_tool.html", context, plan and [plan | more])


def _draft_phase(view: View) -> Plan:
    """With the polls of the last phase, since most games ask the same again."""
    assert view.console is not None
    polls = view.polls or [each.poll for each in view.closed if each.phase == view.number]
    blank = Poll.model_construct(key="", question="", options=("Yes", "No"), among="others")
    title = gettext("Round %d") % (view.number + len(view.console.queue) + 1)
    return Plan.model_construct(title=title, polls=tuple(polls) or (blank,))


class Tool(forms.Form):
    """By default its cleaned data are one move of the type `kind`."""

    title: ClassVar[Any]
    group: ClassVar[Any]
    about: ClassVar[Any] = ""
    kind: ClassVar[str]

    def __init__(self, sight: VisibleTable, posted: QueryDict | None) -> None:
        super().__init__(posted, auto_id="tool-%s", label_suffix="")
        self.sight, self.names = sight, [player.name for player in sight.players]
        view: View = sight.view
        assert view.console is not None
        self.view, self.console = view, view.console
        for name, field in self.fields.items():
            if isinstance(field, SeatField | SeatsField):
                set_choices(field, [(seat, self.names[seat]) for seat in self.list_seats()])
            elif name == "counter":
                set_choices(field, [(each.name, each.name) for each in view.counters])
            elif name == "deck":
                left = gettext("%(deck)s (%(left)d left)")
                decks = [
                    (deck.name, left % {"deck": deck.name, "left": len(deck.cards)})
                    for deck in self.console.decks
                ]
                set_choices(field, decks or [(USUAL_DECK, gettext("The usual 52 cards"))])

    @classmethod
    def is_of_use(cls, view: View) -> bool:
        return bool(view.counters) or "counter" not in cls.base_fields

    def list_seats(self) -> Iterable[int]:
        return range(len(self.names))

    def make_moves(self, data: Json) -> list[Json]:
        return [{"type": self.kind, **data}]

    def read(self) -> list[Json] | None:
        if not self.is_valid():
            return None
        data = {
            name: each for name, each in self.cleaned_data.items() if each not in ("", [], None)
        }
        moves = self.make_moves(data)
        if "deck" in data and not self.console.decks:
            moves.insert(0, {"type": "deck", "name": USUAL_DECK})
        try:
            return [MOVE_TYPES[each["type"]].model_validate(each).as_json() for each in moves]
        except ValidationError as error:
            show_errors(self, error)
        return None


def _everyone(label: Any) -> SeatsField:
    return SeatsField(label, help_text=_("Choose nobody for all who are still in."), required=False)


def _count(label: Any, initial: int = 1) -> forms.IntegerField:
    return forms.IntegerField(label=label, initial=initial, min_value=1)


PLAYERS, DEALING, GOODS, DRAWS = _("Players"), _("Dealing"), _("Items and counters"), _("Draws")


class Say(Tool):
    title, group, kind = _("Make a ruling"), PLAYERS, "say"
    about = _("It goes into the log, where it stays. Use it for a result or a correction too.")
    text = make_text_field(_("What you say"), 3)
    seats = SeatsField(_("To"), help_text=_("Choose nobody to tell everyone."), required=False)


class PutOut(Tool):
    title, group, kind = _("Put a player out"), PLAYERS, "out"
    seat = SeatField(_("Who"))

    def list_seats(self) -> Iterable[int]:
        return (seat for seat in super().list_seats() if seat not in self.view.out)


class BringBack(PutOut):
    title, kind = _("Bring a player back"), "back"

    @classmethod
    def is_of_use(cls, view: View) -> bool:
        return bool(view.out)

    def list_seats(self) -> Iterable[int]:
        return self.view.out


class SetTeam(Tool):
    title, group, kind = _("Set up a team"), PLAYERS, "team"
    about = _("A team has a secret room. Give the name of an existing team to change who is in it.")
    name = forms.CharField(label=_("The team’s name"))
    seats = SeatsField(_("Members"), help_text=_("Choose nobody to dissolve it."), required=False)

    def make_moves(self, data: Json) -> list[Json]:
        return super().make_moves({"seats": []} | data)


class Finish(Tool):
    title, group = _("Finish the game"), PLAYERS
    about = _("This cannot be undone. Every secret, answer and draw is then open to the table.")
    side = forms.CharField(
        label=_("The side that wins"),
        help_text=_("Leave it empty to give each player a place."),
        required=False,
    )
    winners = SeatsField(
        _("Who is on that side"),
        help_text=_("Not needed if the side is a team, or the secrets name it."),
        required=False,
    )

    def __init__(self, sight: VisibleTable, posted: QueryDict | None) -> None:
        super().__init__(sight, posted)
        self.sides = [each.name for each in (*self.console.sides, *self.view.teams)]
        self.fields["side"].widget.attrs["list"] = "sides"
        for seat, name in enumerate(self.names):
            self.fields[f"place-{seat}"] = forms.IntegerField(
                label=gettext("Place of %s") % name,
                initial=self.console.places[seat],
                min_value=1,
                max_value=len(self.names),
            )
            if sight.table.ranked:
                self.fields[f"chips-{seat}"] = forms.IntegerField(
                    label=gettext("Chips for %s") % name,
                    min_value=0,
                    max_value=limits.MAX_CHIPS,
                    required=False,
                )
        self.rows = [
            (name, self[f"place-{seat}"], sight.table.ranked and self[f"chips-{seat}"])
            for seat, name in enumerate(self.names)
        ]

    def make_moves(self, data: Json) -> list[Json]:
        seats = range(len(self.names))
        move: Json = {name: data[name] for name in ("side", "winners") if name in data}
        if "winners" in move and "side" not in move:
            move["side"] = gettext("The winners")
        move = move or {"places": [data[f"place-{seat}"] for seat in seats]}
        if any(f"chips-{seat}" in data for seat in seats):
            move["chips"] = [data.get(f"chips-{seat}", 0) for seat in seats]
        return [{"type": "finish", **move}]


class DealSecrets(Tool):
    title, group, kind = _("Deal secrets"), DEALING, "deal"
    secrets = ListField(
        label=_("Secrets, one on each line"),
        help_text=_("Roles, words or numbers: one for each player who is dealt to."),
    )
    seats = _everyone(_("To"))
    chosen = forms.BooleanField(label=_("In this order, and not at random"), required=False)
    replace = forms.BooleanField(label=_("In place of their present secrets"), required=False)
    teamed = ListField(
        label=_("Secrets whose holders know each other"),
        help_text=_("Each makes a team with a room, such as the wolves."),
        required=False,
    )

    def __init__(self, sight: VisibleTable, posted: QueryDict | None) -> None:
        super().__init__(sight, posted)
        still_in = len(self.names) - len(self.view.out)
        self.initial["secrets"] = Format.model_validate(sight.table.options).list_secrets(still_in)

    def make_moves(self, data: Json) -> list[Json]:
        teams = {name: name for name in data.pop("teamed", ())}
        return super().make_moves(data | {"teams": teams})


class DealCards(Tool):
    title, group, kind = _("Deal cards"), DEALING, "deal_cards"
    deck = forms.ChoiceField(label=_("From"))
    each = _count(_("How many each"))
    seats = _everyone(_("To"))
    cards = ItemsField(
        label=_("Or these very cards, to one player"),
        help_text=_("Such as 7S QH. The record says that you chose them."),
        required=False,
    )


class SetDeck(Tool):
    title, group, kind = _("Bring out a deck"), DEALING, "deck"
    about = _("Give the name of a deck that is out already to make it whole again.")
    name = forms.CharField(label=_("Name"), initial=USUAL_DECK)
    cards = ItemsField(
        label=_("Its cards, one on each line"),
        help_text=_("Leave it empty for the usual 52. Write a playing card as 7S, QH or JKB."),
        required=False,
    )


class GiveItems(Tool):
    title, group, kind = _("Give items"), GOODS, "give"
    items = ItemsField(label=_("Items, one on each line"))
    seats = _everyone(_("To each of"))


class HeldTool(Tool):
    """It acts on things that the players hold, with one move for each holder."""

    group = GOODS
    holder: ClassVar[str] = "seat"
    takes_secrets: ClassVar[bool] = False
    held = forms.MultipleChoiceField(
        label=_("What"), widget=Chips, error_messages={"required": _("Choose something.")}
    )

    def __init__(self, sight: VisibleTable, posted: QueryDict | None) -> None:
        super().__init__(sight, posted)
        say = TextRenderer().say
        groups = [
            (
                self.names[seat],
                # The position tells two of a kind apart.
                [
                    (f"{seat} {at} {each}", say(shown(each)) if each in DECK else each)
                    for at, each in enumerate(things)
                ],
            )
            for seat, things in enumerate(self.list_held(self.view))
            if things
        ]
        set_choices(self.fields["held"], groups)
        self.held_groups = groups

    @classmethod
    def list_held(cls, view: View) -> list[tuple[str, ...]]:
        return [each.secrets * cls.takes_secrets + each.items for each in view.holdings or ()]

    @classmethod
    def is_of_use(cls, view: View) -> bool:
        return any(cls.list_held(view))

    def make_moves(self, data: Json) -> list[Json]:
        by_seat = defaultdict(list)
        for seat, _at, item in (each.split(" ", 2) for each in data.pop("held")):
            by_seat[int(seat)].append(item)
        return [
            {"type": self.kind, self.holder: [seat] if self.holder == "seats" else seat}
            | {"items": items, **data}
            for seat, items in by_seat.items()
        ]


class TakeItems(HeldTool):
    title, kind, holder = _("Take items or cards"), "take", "seats"


class MoveItems(HeldTool):
    title, kind, holder = _("Move items or cards"), "move", "giver"
    receiver = SeatField(_("To"))


class ShowItems(HeldTool):
    title, kind, takes_secrets = _("Show the table"), "show", True
    about = _("Everyone sees what you choose, and that its holder really has it.")


class AddCounter(Tool):
    title, group, kind = _("Add a counter"), GOODS, "counter"
    name = forms.CharField(label=_("Name"), help_text=_("Such as coins, lives or points."))
    start = forms.IntegerField(label=_("Everyone starts with"), initial=0)
    public = forms.BooleanField(label=_("Everyone can see it"), initial=True, required=False)


class ChangeCounter(Tool):
    title, group = _("Change a counter"), GOODS
    about = _("Enter what each player gains or, with a minus, loses.")
    counter = forms.ChoiceField(label=_("Counter"))

    def __init__(self, sight: VisibleTable, posted: QueryDict | None) -> None:
        super().__init__(sight, posted)
        for seat, name in enumerate(self.names):
            now = ", ".join(f"{each.name} {each.values[seat]}" for each in self.view.counters)
            self.fields[f"change-{seat}"] = forms.IntegerField(
                label=name, help_text=now, required=False
            )
        self.changes = [self[f"change-{seat}"] for seat in range(len(self.names))]

    def clean(self) -> None:
        if not (self.errors or any(self.cleaned_data[each.name] for each in self.changes)):
            raise forms.ValidationError(_("Enter a change for at least one player."))

    def make_moves(self, data: Json) -> list[Json]:
        by_change = defaultdict(list)
        for seat in range(len(self.names)):
            by_change[data.get(f"change-{seat}", 0)].append(seat)
        return [
            {"type": "give" if change > 0 else "take", "seats": seats}
            | {"counter": data["counter"], "amount": abs(change)}
            for change, seats in by_change.items()
            if change
        ]


class MoveCounter(Tool):
    title, group, kind = _("Move some of a counter"), GOODS, "move"
    counter = forms.ChoiceField(label=_("Counter"))
    amount = _count(_("How much"))
    giver = SeatField(_("From"))
    receiver = SeatField(_("To"))


class Lot(Tool):
    group = DRAWS
    about = _("It comes from the table’s secret. The record shows every draw, used or not.")
    label = forms.CharField(label=_("What it is for"), required=False)
    public = forms.BooleanField(label=_("Everyone sees the result"), initial=True, required=False)


class Roll(Lot):
    title, kind, field_order = _("Roll dice"), "roll", ["dice", "sides"]
    dice = _count(_("Dice"))
    sides = _count(_("Sides"), 6)


class PickSeats(Lot):
    title, kind, field_order = _("Pick a player"), "pick", ["count", "seats"]
    count = _count(_("How many"))
    seats = _everyone(_("From among"))


class Shuffle(Lot):
    title, kind, field_order = _("Shuffle a list"), "shuffle", ["items"]
    items = ListField(label=_("The list, one on each line"))


class TurnUp(Lot):
    title, kind, field_order = _("Turn up cards"), "turn_up", ["deck", "count"]
    deck = forms.ChoiceField(label=_("From"))
    count = _count(_("How many"))


TOOLS: dict[str, type[Tool]] = {
    "say": Say,
    "out": PutOut,
    "back": BringBack,
    "team": SetTeam,
    "finish": Finish,
    "secrets": DealSecrets,
    "cards": DealCards,
    "deck": SetDeck,
    "give": GiveItems,
    "take": TakeItems,
    "move": MoveItems,
    "show": ShowItems,
    "counter": AddCounter,
    "count": ChangeCounter,
    "pay": MoveCounter,
    "roll": Roll,
    "pick": PickSeats,
    "shuffle": Shuffle,
    "turn-up": TurnUp,
}
