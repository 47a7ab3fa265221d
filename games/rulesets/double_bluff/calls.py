"""Votes once the polls have locked, and the debts that they leave."""

from games.engine.values import Value
from games.rulesets.double_bluff.moves import Verdict


class Call(Value):
    """One player's poll on another's claim. The verdict is None if they did not vote."""

    voter: int
    claimant: int
    verdict: Verdict | None
    right: bool


class Debt(Value):
    """One card, which the debtor chooses or chance does."""

    debtor: int
    creditor: int
    chosen: bool


def judge_call(voter: int, claimant: int, verdict: Verdict | None, *, true: bool) -> Call:
    right = verdict == ("truth" if true else "lie")
    return Call(voter=voter, claimant=claimant, verdict=verdict, right=right)


def find_debt(call: Call, *, active: bool) -> Debt | None:
    """What a call costs its voter, who was active or absent this round."""
    if active and call.right:
        return None
    chosen = call.verdict is not None if active else call.right
    return Debt(debtor=call.voter, creditor=call.claimant, chosen=chosen)
