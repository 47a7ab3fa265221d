"""The exchange form: a card, then the creditor who gets it."""

from dataclasses import dataclass

from django.http import QueryDict

from games.engine.phrases import Part, _, listed, who
from games.engine.ruleset import IllegalMove
from games.engine.values import Json
from games.rulesets.double_bluff.view import View
from games.rulesets.double_bluff.web.hand import Held, laid_out


@dataclass(frozen=True)
class Creditor:
    seat: int
    pick: str | None
    is_out: bool


@dataclass(frozen=True)
class PayForm:
    cards: list[Held]
    creditors: list[Creditor]
    at_random: Part | None
    """Who gets a random card of the viewer's."""
    debtors: Part | None


def form_for(view: View, typed: QueryDict) -> PayForm:
    at_random = [who(debt.creditor) for debt in view.owes if not debt.chosen]
    debtors = [who(debt.debtor) for debt in view.due]
    return PayForm(
        laid_out(view.hand or (), typed.get("pay"), taken=view.picks.values()),
        [Creditor(seat, view.picks.get(seat), seat in view.out) for seat in view.choose],
        listed(at_random) if at_random else None,
        listed(debtors) if debtors else None,
    )


def pick_in(form: QueryDict) -> Json:
    if "withdraw" in form:
        return {"type": "give", "seat": int(form.get("withdraw", "")), "card": None}
    if not form.get("pay"):
        raise IllegalMove(_("Choose a card first, then the player who gets it."))
    return {"type": "give", "seat": int(form.get("creditor", "")), "card": form["pay"]}
