"""The one road for a move, a Ready and the closing of a phase, and how each step is stored."""

from collections.abc import Callable, Sequence

from django.utils.translation import gettext as _

from accounts.digests import make_digest
from accounts.models import User
from games.engine.events import DEALER, EVERYONE, HOST, YOU_ARE_OUT, Event, Mover, whisper
from games.engine.game import Game
from games.engine.phrases import phrase
from games.engine.ruleset import IllegalMove, Phase
from games.exceptions import Conflict, Illegal
from games.tables import faults, revisions
from games.tables.actions import anonymity
from games.tables.hooks import get_hooks
from games.tables.locks import LockedTable, lock_table
from games.tables.models import (
    Host,
    Input,
    LogEntry,
    Occupancy,
    Pace,
    Snapshot,
    Status,
    Table,
    store_mover,
)
from games.tables.rendering import sentences
from games.tables.sight import count_ready
from games.tables.timing import absence, proposals


def submit_moves(
    user: User,
    table_id: str,
    phase_key: str,
    moves: Sequence[object],
    idempotency_key: str = "",
    *,
    by_token: bool = False,
) -> LockedTable | None:
    """Makes all of the moves or none, and gives the table as they left it.

    A repeat of an idempotency key does nothing, and gives None.
    """
    return submit_reading(
        user, table_id, phase_key, lambda _locked: moves, idempotency_key, by_token=by_token
    )


def submit_reading(
    user: User,
    table_id: str,
    phase_key: str,
    read_moves: Callable[[LockedTable], Sequence[object]],
    idempotency_key: str,
    *,
    by_token: bool = False,
) -> LockedTable | None:
    """`submit_moves`, for a form that needs the table to be read, which is then fetched once."""
    key_digest = idempotency_key and make_digest(idempotency_key)
    with faults.contain_faults(table_id), lock_table(table_id) as locked:
        locked.snapshot, is_repeat = Snapshot.read(table_id, user.pk, key_digest)
        if is_repeat:
            return None
        mover = locked.find_host(user) or locked.get_occupancy(user)
        locked.is_by_token = by_token and isinstance(mover, Occupancy)
        locked.require_person(locked.is_by_token)
        moves = read_moves(locked)
        try:
            apply_moves(locked, mover, phase_key, moves, key_digest)
        except IllegalMove as illegal:
            raise Illegal(
                sentences.make_renderer(locked.table).say(illegal.sentence), "illegal_move"
            ) from illegal
    return locked


def apply_moves(
    locked: LockedTable,
    mover: Occupancy | Host,
    phase_key: str,
    moves: Sequence[object],
    key_digest: str = "",
) -> None:
    if not moves:
        require_open_phase(locked, phase_key)
    for data in moves:
        _apply_move(locked, mover, phase_key, data, key_digest)
        key_digest = ""
    # A move can put out the one player whom the others were waiting for.
    close_if_all_ready(locked)
    proposals.settle_proposal(locked)


def set_ready(
    user: User, table_id: str, phase_key: str, ready: bool, *, by_token: bool = False
) -> LockedTable:
    with faults.contain_faults(table_id), lock_table(table_id) as locked:
        occupancy = locked.get_occupancy(user)
        locked.require_person(by_token)
        phase = require_open_phase(locked, phase_key)
        if not phase.uses_ready:
            raise Illegal(
                _("This phase has no Ready: it ends with a move or at its deadline."), "no_ready"
            )
        if occupancy.seat not in phase.playing:
            raise Illegal(_("You are out of this game, so nobody waits for you."), "out")
        if locked.table.shows_ready and occupancy.ready != ready:
            locked.publish()
        occupancy.ready, occupancy.was_ready, occupancy.is_absent = ready, False, False
        occupancy.store_progress()
        revisions.bump_own_revision(occupancy)
        close_if_all_ready(locked)
    return locked


def close_if_due(table_id: str) -> None:
    with lock_table(table_id) as locked:
        if locked.is_due_to_close:
            _close_phase(locked)


def _apply_move(
    locked: LockedTable, mover: Occupancy | Host, phase_key: str, data: object, key_digest: str
) -> None:
    _require_running_phase(locked)
    ruleset = locked.table.ruleset
    made = ruleset.read_move(data)
    if ruleset.is_free_of_phase(locked.game.state, made):
        if locked.is_due_to_close:
            _close_phase(locked)
        phase = _require_running_phase(locked)
    else:
        phase = require_open_phase(locked, phase_key)
    occupancy = mover if isinstance(mover, Occupancy) else None
    seat: Mover | None = occupancy.seat if occupancy else HOST
    assert seat is not None
    game = locked.game.act(seat, made)
    Input(
        table=locked.table,
        at=locked.now,
        phase=phase.key,
        seat=store_mover(seat),
        user_id=mover.user_id,
        move=made.as_json(),
        idempotency_key=key_digest,
    ).insert()
    store_step(locked, game, mover=occupancy)


def close_if_all_ready(locked: LockedTable) -> None:
    phase = locked.table.phase
    if phase is None or not locked.table.closes_early:
        return
    if phase.uses_ready:
        if absence.are_all_ready([each for each in locked.seated if each.seat in phase.playing]):
            _close_phase(locked)
    # With neither a Ready nor a deadline, nothing else would ever close the phase.
    elif locked.table.is_practice and absence.are_all_done(locked.table, locked.seated):
        _close_phase(locked)


def _close_phase(locked: LockedTable) -> None:
    phase = _require_running_phase(locked)
    Input(table=locked.table, at=locked.now, phase=phase.key).insert()
    store_step(locked, locked.game.expire())
    proposals.settle_proposal(locked)


def _require_running_phase(locked: LockedTable) -> Phase:
    status, phase = locked.table.status, locked.table.phase
    if status == Status.OPEN:
        raise Conflict(_("The cards have not been dealt yet."), "not_dealt")
    if locked.table.resumes_at:
        raise Conflict(
            _("The players have paused this table. Play again when it resumes."),
            "paused_by_players",
        )
    if status == Status.PAUSED:
        raise Conflict(
            _("This table is paused. Play again when a dealer has resumed it."), "paused"
        )
    if phase is None:
        raise Conflict(_("This game is over."), "game_over")
    return phase


def require_open_phase(locked: LockedTable, phase_key: str) -> Phase:
    phase = _require_running_phase(locked)
    if phase.key != phase_key:
        raise Conflict(
            _("That phase has closed. Look at the table as it is now, and play again."),
            "phase_closed",
        )
    if locked.is_overdue:
        raise Conflict(
            _("The deadline has passed. The next phase opens in a moment."), "deadline_passed"
        )
    return phase


def store_step(locked: LockedTable, game: Game, mover: Occupancy | None = None) -> None:
    table, phase, before = locked.table, game.phase, locked.table.phase
    is_new_phase = phase is None or before is None or phase.key != before.key
    moved = _find_room_changes(locked.game, game) if before else set()
    ready_before = count_ready(table, locked.seated)
    locked.game = game
    locked.snapshot.store_state(game.state.as_json())
    _update_seats(locked, game, mover, is_new_phase, moved)
    revisions.bump_own_revision(*locked.hosts)

    table.stored_phase = phase.as_json() if phase else None
    if is_new_phase:
        _restart_clock(locked, game)
    if phase is None:
        locked.log(*anonymity.reveal_names(locked))
    locked.log(*game.step.events, by_rules=True)
    locked.log(*game.step.remarks, *_tell_those_out(table, before, game))
    is_announced = any(event.audience == EVERYONE for event in game.step.told)
    if phase != before or is_announced or ready_before != count_ready(table, locked.seated):
        locked.publish()

    if phase is None:
        get_hooks().ended(table, locked.seated, locked.now)
    elif before is None:
        get_hooks().dealt(table, locked.seated, locked.now)
    elif is_new_phase:
        get_hooks().stepped(table, locked.seated, locked.now)


def _tell_those_out(table: Table, before: Phase | None, game: Game) -> list[Event]:
    """For a game that puts a player out and does not say so to them."""
    if before is None or game.phase is None:
        return []
    told = {seat for each in game.step.told if each.kind == YOU_ARE_OUT for seat in each.hearers}
    out = sorted({*before.playing} - {*game.phase.playing} - told)
    # A juror plays one phase long after going out, and need not hear it again.
    heard = LogEntry.objects.filter(table=table, kind=YOU_ARE_OUT) if out else ()
    knew = {entry.seat for entry in heard}
    return [whisper(seat, YOU_ARE_OUT, phrase("You are out.")) for seat in out if seat not in knew]


def _find_room_changes(before: Game, after: Game) -> set[int]:
    """The seats that have joined or left a team room, or seen another do so."""
    was, now = before.list_rooms(DEALER), after.list_rooms(DEALER)
    changed = (room for room in (*was, *now) if room not in was or room not in now)
    return {seat for room in changed for seat in room.seats}


def _restart_clock(locked: LockedTable, game: Game) -> None:
    table = locked.table
    table.failures, table.retry_at, table.fault = 0, None, ""
    if game.phase:
        table.status = Status.RUNNING
        table.running_since = locked.now
        if game.phase.hours is None:
            table.deadline = None
        elif not table.is_practice:
            due = locked.now + Pace(table.pace).length(game.phase.hours)
            table.deadline = get_hooks().deadline(table, due)
    elif game.result:
        table.status = Status.FINISHED
        table.running_since = table.deadline = None
        table.ended_at = locked.now
        table.stored_result = game.result.as_json()
    else:
        raise ValueError("The game has neither a phase nor a result.")


def _update_seats(
    locked: LockedTable, game: Game, mover: Occupancy | None, is_new_phase: bool, moved: set[int]
) -> None:
    step, todo, was = game.step, game.todo, locked.table.phase
    playing = game.phase.playing if game.phase else ()
    told = {seat for event in step.told if event.audience != EVERYONE for seat in event.audience}
    told |= moved
    changed = []
    for occupancy in locked.seated:
        before = occupancy.progress
        if not locked.table.is_practice:
            absence.mark_attendance(occupancy, step, was, has_moved=occupancy is mover)
        occupancy.todo = occupancy.seat in todo
        occupancy.is_playing = occupancy.seat in playing
        is_cleared = occupancy.ready and occupancy is mover
        occupancy.was_ready = (occupancy.was_ready or is_cleared) and not is_new_phase
        is_asked_again = occupancy.ready and occupancy.seat in step.clears_ready
        occupancy.ready = occupancy.ready and not (is_new_phase or is_cleared or is_asked_again)
        occupancy.is_on_offer = occupancy.is_on_offer and occupancy.is_playing
        occupancy.used_token |= occupancy is mover and locked.is_by_token
        if before != occupancy.progress:
            occupancy.store_progress()
        if occupancy is mover or is_asked_again or occupancy.seat in told:
            changed.append(occupancy)
    revisions.bump_own_revision(*changed)
