"""What a player does at their page: whatever it asks of them, chosen at random."""

from dataclasses import dataclass, field
from random import Random

from bench.forms import Form
from bench.page import Page

BALLOT = r"ballot[\w-]*"
POSTS = (
    "I have not told a single lie tonight, and I resent the suggestion.",
    "That is *exactly* what someone with the ace would say.",
    "Count the spades again. Then tell me who is bluffing.",
)


@dataclass(frozen=True)
class Tap:
    form: Form
    fields: dict[str, str]
    is_public: bool = False


@dataclass
class Player:
    page: Page
    random: Random
    # The phases in which they have claimed, or given a card.
    done: set[str] = field(default_factory=set)

    async def choose_move(self) -> Tap | None:
        """With nothing else to do, as when out or Ready, they write in their diary."""
        page = self.page
        if form := page.find_form("ask"):
            return await self._build(form, "seat", "common", is_public=True)
        if form := page.find_form("marks"):
            return Tap(form, form.fields | {"square": self._pick(form, "square")})
        if (form := page.find_form(BALLOT)) and (polls := _list_uncalled(form)):
            return make_call(form, polls[0], self.random.choice(("truth", "lie")))
        if (phase := page.live["data-phase"]) not in self.done:
            self.done.add(phase)
            if form := page.find_form("pay"):
                picks = {name: self._pick(form, name) for name in ("pay", "creditor")}
                return Tap(form, form.fields | picks)
            if form := page.find_form("claim"):
                return await self._build(form, "card", "kind")
        if (form := page.find_form("ready")) and form.list_choices("ready") == ["yes"]:
            return Tap(form, form.fields | {"ready": "yes"})
        return self.write("diary")

    def write(self, pane: str) -> Tap | None:
        if not (form := self.page.find_form(f"{pane}-form")):
            return None
        return Tap(form, form.fields | {pane: self.random.choice(POSTS)}, is_public=pane == "talk")

    async def _build(self, form: Form, *names: str, is_public: bool = False) -> Tap:
        for name in names:
            form.fields[name] = self._pick(form, name)
            await self.page.preview(form)
        return Tap(form, form.fields, is_public)

    def _pick(self, form: Form, name: str) -> str:
        return self.random.choice(form.list_choices(name))


def make_call(ballot: Form, poll: str, verdict: str) -> Tap:
    """A call is sent without the ballot's others."""
    fields = {name: value for name, value in ballot.fields.items() if "vote-" not in name}
    return Tap(ballot, fields | {f"was-{poll}": ballot.fields[f"was-{poll}"], poll: verdict})


def list_polls(ballot: Form) -> list[str]:
    return [name for name in ballot.fields if name.startswith("vote-")]


def _list_uncalled(ballot: Form) -> list[str]:
    return [poll for poll in list_polls(ballot) if not ballot.fields[poll]]
