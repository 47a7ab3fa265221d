"""Who is not waited for. That a player is absent, or is back, is theirs alone to know."""

from collections.abc import Sequence
from typing import Any

from games.engine.ruleset import Phase, Step
from games.tables.locking import locked
from games.tables.models import Occupancy, Table
from games.tables.sight import Sight

MISSES_TO_BE_ABSENT = 2


def mark(place: Occupancy, step: Step[Any], phase: Phase | None, has_moved: bool) -> None:
    """Notes how a player did by the deadline of `phase`. Call it before their Ready is cleared."""
    is_newcomer = phase is not None and place.arrived_in == phase.key
    if place.seat in step.met:
        place.met += 1
        place.missed_in_a_row = 0
    if place.seat in step.missed and not is_newcomer:
        place.missed += 1
        # One who gave up a move by pressing Ready was plainly here.
        place.missed_in_a_row = 0 if place.ready else place.missed_in_a_row + 1
        place.is_absent = place.missed_in_a_row >= MISSES_TO_BE_ABSENT
    place.is_absent = place.is_absent and not has_moved


def are_all_ready(playing: Sequence[Occupancy]) -> bool:
    """It takes one Ready that a person pressed, or a deserted game would play itself out."""
    awaited = (place for place in playing if not (place.is_absent or place.is_on_offer))
    people = [place for place in playing if not place.bot_level]
    return all(place.ready for place in awaited) and any(place.ready for place in people or playing)


def are_all_done(table: Table, seated: Sequence[Occupancy]) -> bool:
    """No person has anything to do, and no bot wishes to."""
    return all(
        place.rested_at == table.stamp_for(place) if place.bot_level else not place.todo
        for place in seated
    )


def note_return(sight: Sight) -> None:
    """The viewer is at the table, so it waits for them again."""
    if sight.mine and sight.mine.is_absent:
        with locked(sight.table.pk):
            Occupancy.objects.filter(pk=sight.mine.pk).update(is_absent=False)
