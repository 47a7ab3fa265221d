"""Absent players, whose Ready a table does not wait for. Only they are told of it."""

from collections.abc import Sequence
from typing import Any

from games.engine.ruleset import Phase, Step
from games.tables.locks import lock_table
from games.tables.models import Occupancy, Table
from games.tables.sight import VisibleTable

MISSES_TO_BE_ABSENT = 2


def mark_attendance(
    occupancy: Occupancy, step: Step[Any], phase: Phase | None, has_moved: bool
) -> None:
    """Notes how a player did by the deadline of `phase`. Call it before their Ready is cleared."""
    is_newcomer = phase is not None and occupancy.arrived_in == phase.key
    if occupancy.seat in step.met:
        occupancy.met += 1
        occupancy.missed_in_a_row = 0
    if occupancy.seat in step.missed and not is_newcomer:
        occupancy.missed += 1
        # One who gave up a move by pressing Ready was plainly here.
        occupancy.missed_in_a_row = 0 if occupancy.ready else occupancy.missed_in_a_row + 1
        occupancy.is_absent = occupancy.missed_in_a_row >= MISSES_TO_BE_ABSENT
    occupancy.is_absent = occupancy.is_absent and not has_moved


def are_all_ready(playing: Sequence[Occupancy]) -> bool:
    """At least one person must have pressed Ready, or a deserted game would play itself."""
    awaited = (each for each in playing if not (each.is_absent or each.is_on_offer))
    people = [each for each in playing if not each.bot_level]
    return all(each.ready for each in awaited) and any(each.ready for each in people or playing)


def are_all_done(table: Table, seated: Sequence[Occupancy]) -> bool:
    """No person has anything to do, and no bot wishes to."""
    return all(
        occupancy.rested_at == table.stamp_for(occupancy)
        if occupancy.bot_level
        else not occupancy.todo
        for occupancy in seated
    )


def record_return(sight: VisibleTable) -> None:
    """The viewer is at the table, so it waits for them again."""
    if sight.mine and sight.mine.is_absent:
        with lock_table(sight.table.pk):
            Occupancy.objects.filter(pk=sight.mine.pk).update(is_absent=False)
