"""Storing one step of a game: its snapshot, its events and all that follows from them."""

from database import rows
from games.engine.events import EVERYONE
from games.engine.game import Game
from games.tables import absence
from games.tables.hooks import hooks
from games.tables.locking import Held
from games.tables.models import Occupancy, Snapshot, Status

FOLLOWS_THE_GAME = (
    "todo",
    "ready",
    "was_ready",
    "is_playing",
    "met",
    "missed",
    "missed_in_a_row",
    "is_absent",
    "is_on_offer",
    "revision",
)


def store(held: Held, game: Game, mover: Occupancy | None = None) -> None:
    table, phase, before = held.table, game.phase, held.table.phase
    is_new_phase = phase is None or before is None or phase.key != before.key
    held.game = game
    rows.change(Snapshot, table.pk, state=game.state.as_json())
    _update_seats(held, game, mover, is_new_phase)

    table.stored_phase = phase.as_json() if phase else None
    if is_new_phase:
        _restart_clock(held, game)
    held.log(*game.step.events, by_rules=True)
    held.log(*game.step.remarks)
    if phase != before or any(event.audience == EVERYONE for event in game.step.told):
        held.publish()

    if phase is None:
        hooks().ended(table, held.seated, held.now)
    elif before is None:
        hooks().dealt(table, held.seated, held.now)
    elif is_new_phase:
        hooks().stepped(table, held.seated, held.now)


def _restart_clock(held: Held, game: Game) -> None:
    table = held.table
    table.failures, table.retry_at, table.fault = 0, None, ""
    if game.phase:
        table.status = Status.RUNNING
        table.running_since = held.now
        if not table.is_practice:
            table.deadline = hooks().deadline(table, held.now + table.length_of(game.phase))
    elif game.result:
        table.status = Status.FINISHED
        table.running_since = table.deadline = None
        table.ended_at = held.now
        table.stored_result = game.result.as_json()
    else:
        raise ValueError("The game has neither a phase nor a result.")


def _update_seats(held: Held, game: Game, mover: Occupancy | None, is_new_phase: bool) -> None:
    step, todo, was = game.step, game.todo, held.table.phase
    playing = game.phase.playing if game.phase else ()
    told = {seat for event in step.told if event.audience != EVERYONE for seat in event.audience}
    for place in held.seated:
        before = [getattr(place, field) for field in FOLLOWS_THE_GAME]
        if not held.table.is_practice:
            absence.mark(place, step, was, has_moved=place is mover)
        place.todo = place.seat in todo
        place.is_playing = place.seat in playing
        is_cleared = place.ready and place is mover
        place.was_ready = (place.was_ready or is_cleared) and not is_new_phase
        place.ready = place.ready and not is_new_phase and not is_cleared
        place.is_on_offer = place.is_on_offer and place.is_playing
        place.revision += place is mover or place.seat in told
        if before != [getattr(place, field) for field in FOLLOWS_THE_GAME]:
            rows.update(place, *FOLLOWS_THE_GAME)
