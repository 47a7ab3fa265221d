"""The one road for a move, a Ready and the closing of a phase."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.digests import digest_of
from accounts.models import User
from database import rows
from database.compiled import compiled
from games.engine.ruleset import IllegalMove, Phase
from games.tables import absence, agreed_pauses, faults, speech, steps
from games.tables.locking import Held, locked
from games.tables.models import Input, Occupancy, Status
from games.tables.refusals import Conflict, Illegal


def move(
    user: User, table_id: str, phase_key: str, moves: Sequence[object], idempotency_key: str = ""
) -> None:
    """Makes all of the moves or none. A repeat of an idempotency key does nothing."""
    once = idempotency_key and digest_of(idempotency_key)
    with faults.contained(table_id), locked(table_id) as held:
        if once and _made(table_id, user.pk, once):
            return
        place = held.place_of(user)
        try:
            make(held, place, phase_key, moves, once)
        except IllegalMove as illegal:
            raise Illegal(speech.at_table(held.table).say(illegal.sentence)) from illegal


def make(
    held: Held, place: Occupancy, phase_key: str, moves: Sequence[object], once: str = ""
) -> None:
    if not moves:
        open_phase(held, phase_key)
    for data in moves:
        _act(held, place, phase_key, data, once)
        once = ""
    # A move can put out the one player whom the others were waiting for.
    close_if_all_ready(held)
    agreed_pauses.settle_proposal(held)


def set_ready(user: User, table_id: str, phase_key: str, ready: bool) -> None:
    with faults.contained(table_id), locked(table_id) as held:
        place = held.place_of(user)
        phase = open_phase(held, phase_key)
        if not phase.uses_ready:
            raise Illegal(_("This phase has no Ready: it ends with a move or at its deadline."))
        if place.seat not in phase.playing:
            raise Illegal(_("You are out of this game, so nobody waits for you."))
        place.ready, place.was_ready, place.is_absent = ready, False, False
        place.revision += 1
        rows.update(place, "ready", "was_ready", "is_absent", "revision")
        close_if_all_ready(held)


def close_if_due(table_id: str) -> None:
    with locked(table_id) as held:
        if held.is_overdue:
            _close(held)


@compiled
def _made(table_id: str, user_id: int, once: str) -> QuerySet[Input, tuple[int]]:
    made = Input.objects.filter(table=table_id, user=user_id, idempotency_key=once)
    return made.values_list("pk")


def _act(held: Held, place: Occupancy, phase_key: str, data: object, once: str) -> None:
    _running_phase(held)
    ruleset = held.table.ruleset
    made = ruleset.read_move(data)
    if ruleset.is_free_of_phase(held.game.state, made):
        if held.is_overdue:
            _close(held)
        phase = _running_phase(held)
    else:
        phase = open_phase(held, phase_key)
    assert place.seat is not None
    game = held.game.act(place.seat, made)
    played = Input(
        table=held.table,
        at=held.now,
        phase=phase.key,
        seat=place.seat,
        user_id=place.user_id,
        move=made.as_json(),
        idempotency_key=once,
    )
    rows.insert([played])
    steps.store(held, game, mover=place)


def close_if_all_ready(held: Held) -> None:
    phase = held.table.phase
    if phase is None or not held.table.closes_early:
        return
    if phase.uses_ready:
        if absence.are_all_ready([place for place in held.seated if place.seat in phase.playing]):
            _close(held)
    # With neither a Ready nor a deadline, nothing else would ever close the phase.
    elif held.table.is_practice and absence.are_all_done(held.table, held.seated):
        _close(held)


def _close(held: Held) -> None:
    rows.insert([Input(table=held.table, at=held.now, phase=_running_phase(held).key)])
    steps.store(held, held.game.expire())
    agreed_pauses.settle_proposal(held)


def _running_phase(held: Held) -> Phase:
    status, phase = held.table.status, held.table.phase
    if status == Status.OPEN:
        raise Conflict(_("The cards have not been dealt yet."))
    if held.table.resumes_at:
        raise Conflict(_("The players have paused this table. Play again when it resumes."))
    if status == Status.PAUSED:
        raise Conflict(_("This table is paused. Play again when a dealer has resumed it."))
    if phase is None:
        raise Conflict(_("This game is over."))
    return phase


def open_phase(held: Held, phase_key: str) -> Phase:
    phase = _running_phase(held)
    if phase.key != phase_key:
        raise Conflict(_("That phase has closed. Look at the table as it is now, and play again."))
    if held.is_overdue:
        raise Conflict(_("The deadline has passed. The next phase opens in a moment."))
    return phase
