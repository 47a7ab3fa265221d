"""A proposal to pause, or to end a pause, as everyone at the table sees it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from games.tables.models import Table
from games.tables.sitters import Sitter

# In days at the table's pace.
LONGEST_PAUSE = 7
PAUSES_IN_A_GAME = 14
OPEN_FOR = 2


@dataclass(frozen=True)
class Proposal:
    days: int
    """0 to end the pause."""
    length: timedelta
    lapses_at: datetime
    awaited: list[Sitter]
    """The people still in who have neither agreed nor resigned."""


def standing(table: Table, sitters: Sequence[Sitter], now: datetime) -> Proposal | None:
    phase, lapses_at = table.phase, table.proposal_lapses_at
    if phase is None or lapses_at is None or lapses_at <= now:
        return None
    awaited = [
        sitter
        for sitter in sitters
        if sitter.seat in phase.playing
        and not (sitter.has_left or sitter.is_on_offer or sitter.agrees or sitter.bot_level)
    ]
    return Proposal(table.proposed_days, table.proposed_days * table.day, lapses_at, awaited)


def days_to_be_had(table: Table) -> int:
    """The longest pause that the players could agree on now."""
    return min(LONGEST_PAUSE, (PAUSES_IN_A_GAME * table.day - table.agreed_pauses) // table.day)
