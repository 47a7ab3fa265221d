"""Games with spectators who play along."""

from games.audience import predictions
from tests.dealing import deal


def reach_calls(players, clock, **terms):
    """Seat 0 lies, and the others tell the truth."""
    table = deal(players, **terms)
    table.claim(0, position=2)
    table.claim(*range(1, len(players)))
    table.expire(clock)
    return table


def call(user, table, verdicts):
    predictions.predict(
        user, table.id, {f"{table.key} {seat}": to for seat, to in verdicts.items()}
    )


def list_truths(table):
    """By seat, the right call on each claim that is up."""
    secrets = table.game.view("dealer").secrets
    return {each.seat: "truth" if each.claim_is_true else "lie" for each in secrets if each.claim}
