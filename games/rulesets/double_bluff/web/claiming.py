"""The claim form: a card, a statement and a position."""

from dataclasses import dataclass

from django.http import QueryDict

from games.engine.phrases import Phrase, _
from games.engine.ruleset import IllegalMove
from games.rulesets.double_bluff.claims import is_true, kinds_for, ordinal, sentence
from games.rulesets.double_bluff.hands import without
from games.rulesets.double_bluff.moves import Claim
from games.rulesets.double_bluff.view import View
from games.rulesets.double_bluff.web.hand import Held, laid_out
from games.tables.web_half import Preview

STATEMENTS = {
    "highest": _("Highest"),
    "lowest": _("Lowest"),
    "highest_of_suit": _("Highest of its suit"),
    "lowest_of_suit": _("Lowest of its suit"),
    "only_of_suit": _("Only one of its suit"),
}


@dataclass(frozen=True)
class ClaimForm:
    standing: Preview | None
    """The claim already entered."""
    cards: list[Held]
    statements: dict[str, Phrase]
    positions: dict[str, Phrase]
    position: str


def form_for(view: View, typed: QueryDict) -> ClaimForm:
    hand = view.hand or ()
    return ClaimForm(
        _judged(view.claim, view) if view.claim else None,
        laid_out(hand, chosen=typed.get("card")),
        STATEMENTS,
        {str(position): ordinal(position) for position in range(1, len(hand) + 1)},
        typed.get("position", "1"),
    )


def claim_in(form: QueryDict) -> Claim:
    if not form.get("card"):
        raise IllegalMove(_("Choose a card from your hand."))
    if not form.get("kind"):
        raise IllegalMove(_("Choose what to say about the card."))
    position = None if form["kind"] == "only_of_suit" else int(form.get("position", ""))
    return Claim.model_validate({"card": form["card"], "kind": form["kind"], "position": position})


def preview(view: View, form: QueryDict) -> Preview:
    claim = claim_in(form)
    if claim.kind not in kinds_for(claim.card):
        raise IllegalMove(_("A joker has no suit. Say where it ranks in your whole hand."))
    return _judged(claim, view)


def _judged(claim: Claim, view: View) -> Preview:
    kept = without(view.hand or (), view.picks.values())
    true = claim.card in kept and is_true(claim, kept)
    if view.phase != "exchange":
        remark = _("This is true") if true else _("This is a lie")
    elif claim.card in view.picks.values() and claim.card not in kept:
        remark = _("You are giving this card away, so the claim would be void")
    elif view.picks:
        remark = _("True of what you keep, for now") if true else _("A lie about what you keep")
    else:
        remark = _("True of your hand for now") if true else _("A lie about your hand for now")
    return Preview(_("“{words}”", words=sentence(claim)), remark, "true" if true else "false")
