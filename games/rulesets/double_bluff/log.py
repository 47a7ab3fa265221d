"""A hand's log: each card that left it or joined it."""

from collections.abc import Iterator
from functools import cache
from typing import Literal

from games.engine.values import Value
from games.rulesets.double_bluff.state import State


class LogEntry(Value):
    round: int
    """What a player pays on going out is under the next round, when it arrives."""
    kind: Literal["sent", "received", "discarded"]
    card: str
    seat: int | None = None
    """To whom, or from whom. A discard has one if it was owed to a player who is out."""


# Every view rebuilds a log, and there are only so many different entries.
_entry = cache(LogEntry)


def log_of(state: State, seat: int) -> tuple[LogEntry, ...]:
    return tuple(sorted(_entries(state, seat), key=lambda entry: entry.round))


def _entries(state: State, seat: int) -> Iterator[LogEntry]:
    """Within any one round, these come in the order of play."""
    given = [each for each in (*state.transfers, *state.payments) if each.giver == seat]
    for each in given:
        if each.receiver is not None:
            yield _entry(round=each.round, kind="sent", card=each.card, seat=each.receiver)
        elif each.creditor is not None:
            yield _entry(round=each.round, kind="discarded", card=each.card, seat=each.creditor)
    for each in state.transfers:
        if each.receiver == seat:
            yield _entry(round=each.round, kind="received", card=each.card, seat=each.giver)
    for round in state.rounds:
        for published in round.claims:
            if published.seat == seat:
                yield _entry(round=round.number, kind="discarded", card=published.card)
    for each in given:
        if each.creditor is None:
            yield _entry(round=each.round, kind="discarded", card=each.card)
