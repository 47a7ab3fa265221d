"""What a table waits for from one player. It depends on nobody else's moves or Ready."""

from datetime import datetime

from games.engine.phrases import Phrase, _
from games.tables.models import Occupancy, Table


def find_task(table: Table, occupancy: Occupancy, now: datetime) -> Phrase | None:
    """The most pressing one. A proposal comes before Ready, which could close the phase."""
    if table.is_running and occupancy.todo and (phase := table.phase):
        return phase.task
    if owes_answer(table, occupancy, now):
        if table.proposed_days:
            return _("Answer the proposal to pause")
        return _("Answer the proposal to play on")
    return _("Press Ready when you are done") if owes_ready(table, occupancy) else None


def owes_ready(table: Table, occupancy: Occupancy) -> bool:
    if not (table.is_running and table.closes_early and occupancy.has_a_say):
        return False
    return not occupancy.ready and (phase := table.phase) is not None and phase.uses_ready


def owes_answer(table: Table, occupancy: Occupancy, now: datetime) -> bool:
    """To the proposal that stands, if one does."""
    stands = table.proposal_lapses_at is not None and now < table.proposal_lapses_at
    return stands and occupancy.has_a_say and not occupancy.agrees
