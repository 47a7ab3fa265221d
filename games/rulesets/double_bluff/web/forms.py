"""The forms for a claim, the calls and the exchange, and the moves that they send."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.http import QueryDict

from games.engine.phrases import Part, Phrase, listed, phrase, who
from games.engine.ruleset import IllegalMove
from games.engine.values import Json
from games.rulesets.double_bluff.claims import (
    Published,
    Revealed,
    check_kind,
    is_true,
    word_claim,
    word_ordinal,
)
from games.rulesets.double_bluff.hands import Cards, without
from games.rulesets.double_bluff.moves import Claim
from games.rulesets.double_bluff.view import View
from games.tables.web_half import Preview

STATEMENTS = {
    "highest": phrase("Highest"),
    "lowest": phrase("Lowest"),
    "highest_of_suit": phrase("Highest of suit"),
    "lowest_of_suit": phrase("Lowest of suit"),
    "only_of_suit": phrase("Only one of suit"),
}
VOTE_FIELD = "vote-"


@dataclass(frozen=True)
class HandCard:
    card: str
    key: str
    """Tells copies apart, and stays the same when other cards come and go."""
    is_chosen: bool
    is_taken: bool


def lay_out_hand(hand: Cards, chosen: str | None, taken: Iterable[str] = ()) -> list[HandCard]:
    gone = [*taken]
    held = []
    for place, card in enumerate(hand):
        copy = hand[:place].count(card)
        first_free = gone.count(card)
        is_chosen = card == chosen and copy == first_free
        held.append(HandCard(card, f"{card}-{copy}", is_chosen, copy < first_free))
    return held


@dataclass(frozen=True)
class ClaimForm:
    standing: Preview | None
    """The claim already entered."""
    cards: list[HandCard]
    statements: dict[str, Phrase]
    positions: dict[str, Phrase]
    position: str


def build_claim_form(view: View, typed: QueryDict) -> ClaimForm:
    hand = view.hand or ()
    return ClaimForm(
        _judge_claim(view.claim, view) if view.claim else None,
        lay_out_hand(hand, chosen=typed.get("card")),
        STATEMENTS,
        {str(position): word_ordinal(position) for position in range(1, len(hand) + 1)},
        typed.get("position", "1"),
    )


def read_claim(form: QueryDict) -> Claim:
    if not form.get("card"):
        raise IllegalMove(phrase("Choose a card from your hand."))
    if not form.get("kind"):
        raise IllegalMove(phrase("Choose what to say about the card."))
    position = None if form["kind"] == "only_of_suit" else int(form.get("position", ""))
    return Claim.model_validate({"card": form["card"], "kind": form["kind"], "position": position})


def preview_claim(view: View, form: QueryDict) -> Preview:
    claim = read_claim(form)
    check_kind(claim)
    return _judge_claim(claim, view)


def _judge_claim(claim: Claim, view: View) -> Preview:
    kept = without(view.hand or (), view.picks.values())
    true = claim.card in kept and is_true(claim, kept)
    if view.phase != "exchange":
        remark = phrase("This is true") if true else phrase("This is a lie")
    elif claim.card in view.picks.values() and claim.card not in kept:
        remark = phrase("You are giving this card away, so the claim would be void")
    elif view.picks:
        remark = (
            phrase("True of what you keep, for now")
            if true
            else phrase("A lie about what you keep")
        )
    else:
        remark = (
            phrase("True of your hand for now") if true else phrase("A lie about your hand for now")
        )
    quoted = phrase("“{words}”", words=word_claim(claim))
    return Preview(quoted, remark, "true" if true else "false")


@dataclass(frozen=True)
class Poll:
    claim: Published
    past: list[tuple[int, Revealed]]
    """The same player's earlier claims, by round."""
    saved: str
    shown: str
    """What the buttons show: the saved vote, unless a refused ballot said otherwise."""

    @property
    def key(self) -> str:
        """The public part, to cache it by."""
        claims = [self.claim, *(earlier for _round, earlier in self.past)]
        return f"{[number for number, _ in self.past]}{[each.model_dump_json() for each in claims]}"


def build_polls(view: View, typed: QueryDict) -> list[Poll]:
    changed = read_changed_votes(typed)
    return [
        Poll(
            claim,
            [
                (round.number, earlier)
                for round in view.rounds
                for earlier in round.claims
                if earlier.seat == claim.seat
            ],
            saved := view.votes.get(claim.seat, ""),
            changed.get(f"{VOTE_FIELD}{claim.seat}", saved),
        )
        for claim in view.published
        if claim.seat in view.polls
    ]


def read_votes(form: QueryDict) -> list[Json]:
    return [
        {"type": "vote", "seat": int(name.removeprefix(VOTE_FIELD)), "verdict": verdict or None}
        for name, verdict in read_changed_votes(form).items()
    ]


def read_changed_votes(form: QueryDict) -> dict[str, str]:
    """Skips the polls left as the page showed them, so as not to undo another device's votes."""
    sent = {name: form.get(name, "") for name in form if name.startswith(VOTE_FIELD)}
    return {name: verdict for name, verdict in sent.items() if verdict != form.get(f"was-{name}")}


@dataclass(frozen=True)
class Creditor:
    seat: int
    pick: str | None
    is_out: bool


@dataclass(frozen=True)
class PayForm:
    cards: list[HandCard]
    creditors: list[Creditor]
    at_random: Part | None
    """Who gets a random card of the viewer's."""
    debtors: Part | None


def build_pay_form(view: View, typed: QueryDict) -> PayForm:
    at_random = [who(debt.creditor) for debt in view.owes if not debt.chosen]
    debtors = [who(debt.debtor) for debt in view.due]
    return PayForm(
        lay_out_hand(view.hand or (), typed.get("pay"), taken=view.picks.values()),
        [Creditor(seat, view.picks.get(seat), seat in view.out) for seat in view.choose],
        listed(at_random) if at_random else None,
        listed(debtors) if debtors else None,
    )


def read_pick(form: QueryDict) -> Json:
    if "withdraw" in form:
        return {"type": "give", "seat": int(form.get("withdraw", "")), "card": None}
    if not form.get("pay"):
        raise IllegalMove(phrase("Choose a card first, then the player who gets it."))
    return {"type": "give", "seat": int(form.get("creditor", "")), "card": form["pay"]}
