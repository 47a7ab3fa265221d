"""A settled round laid out: who called what, and who owes whom."""

from dataclasses import dataclass

from games.engine.phrases import Part, listed, who
from games.rulesets.double_bluff.calls import Call
from games.rulesets.double_bluff.claims import Revealed
from games.rulesets.double_bluff.hands import Cards
from games.rulesets.double_bluff.state import Round
from games.rulesets.double_bluff.view import LogEntry, View


@dataclass(frozen=True)
class Row:
    """One player's round."""

    claim: Revealed
    hand: Cards
    """Empty until the game is over."""
    calls: list[Call | None]
    """On each claimant in turn; None on their own claim."""
    owes_chosen: Part | None
    owes_at_random: Part | None
    count: int
    went_out: bool


@dataclass(frozen=True)
class Reveal:
    number: int
    claimants: list[Revealed]
    rows: list[Row]


def build_reveal(round: Round) -> Reveal:
    claimants = [each for each in round.claims if each.claim]
    calls = {(call.voter, call.claimant): call for call in round.calls}
    rows = [
        Row(
            claim,
            round.hands[claim.seat] if round.hands else (),
            [calls.get((claim.seat, other.seat)) for other in claimants],
            _list_creditors(round, claim.seat, chosen=True),
            _list_creditors(round, claim.seat, chosen=False),
            round.counts[claim.seat],
            claim.seat in round.out,
        )
        for claim in round.claims
    ]
    return Reveal(round.number, claimants, rows)


def has_played(round: Round, seat: int) -> bool:
    return any(claim.seat == seat for claim in round.claims)


def list_cards_passed(view: View, number: int) -> list[tuple[int | None, LogEntry]]:
    """Each card that changed hands in a round's exchange, with its giver."""
    return [
        (secrets.seat, entry)
        for secrets in view.secrets
        for entry in secrets.log
        if entry.round == number and entry.kind == "sent"
    ]


def _list_creditors(round: Round, seat: int, *, chosen: bool) -> Part | None:
    debts = [debt for debt in round.debts if debt.debtor == seat and debt.chosen == chosen]
    return listed(who(debt.creditor) for debt in debts) if debts else None
