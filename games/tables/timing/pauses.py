"""Stopping a table's clock, and starting it again with the time that was left."""

from datetime import timedelta

from django.utils.translation import gettext as _

from games.engine.events import announce
from games.engine.phrases import Phrase, phrase
from games.exceptions import Conflict
from games.tables import damage, plugins
from games.tables.hooks import Change, get_hooks
from games.tables.locks import LockedTable, lock_table
from games.tables.models import Status, Table
from games.tables.timing import absence, deadlines

FAULT = phrase("The game met a fault, so the clock is stopped until a dealer resumes it.")
SITES_FAULT = phrase("The site met a fault, so the clock is stopped until a dealer resumes it.")
RESUMED = phrase("Play resumes, with the time that was left.")


def pause_table(table_id: str, fault: str = "", *, is_sites: bool = False) -> None:
    sentence = SITES_FAULT if is_sites else FAULT
    with lock_table(table_id) as locked:
        locked.table.fault = fault
        stop_clock(
            locked,
            sentence if fault else phrase("A dealer paused the table. The clock is stopped."),
        )


def resume_table(table_id: str) -> None:
    with lock_table(table_id) as locked:
        restart_clock(locked, RESUMED)


def stop_clock(locked: LockedTable, sentence: Phrase) -> None:
    table, deadline = locked.table, locked.deadline
    if not table.is_running:
        raise Conflict(_("Only a running table can be paused."), "not_running")
    table.status = Status.PAUSED
    table.time_left = max(deadline - locked.now, timedelta()) if deadline else None
    table.deadline = table.running_since = table.proposal_lapses_at = None
    locked.publish(announce("paused", sentence))
    _tell_players(locked)


def restart_clock(locked: LockedTable, sentence: Phrase) -> None:
    table = locked.table
    if table.status != Status.PAUSED:
        raise Conflict(_("This table is not paused."), "not_paused")
    if not is_installed(table):
        raise Conflict(
            _("This table's game is not installed. Install it, then resume."), "not_installed"
        )
    if _awaits_nobody(locked):  # Someone resigned meanwhile. The sweep closes the phase.
        table.deadline = locked.now
    elif table.time_left is not None:
        due = locked.now + table.time_left
        # The league's hour must not reopen a phase whose time was up.
        table.deadline = deadlines.round_deadline(table, due) if table.time_left else due
    table.status, table.running_since = Status.RUNNING, locked.now
    clear_pause(locked)
    locked.publish(announce("resumed", sentence))
    _tell_players(locked)


def clear_pause(locked: LockedTable) -> None:
    """Clears every trace of a pause, and of the fault behind it."""
    table = locked.table
    lift_agreement(locked)
    table.time_left, table.in_league_pause = None, False
    table.failures, table.retry_at, table.fault = 0, None, ""


def lift_agreement(locked: LockedTable) -> None:
    """The players keep the part of their pause that they have not had."""
    table = locked.table
    if table.resumes_at:
        table.agreed_pauses -= max(table.resumes_at - locked.now, timedelta())
    table.resumes_at = table.proposal_lapses_at = None


def is_installed(table: Table) -> bool:
    return (table.game, table.version) in plugins.list_working()


def _awaits_nobody(locked: LockedTable) -> bool:
    table, phase = locked.table, damage.read_phase(locked.table)
    if phase is None or table.is_practice or not (phase.uses_ready and table.closes_early):
        return False
    return absence.are_all_ready([each for each in locked.seated if each.seat in phase.playing])


def _tell_players(locked: LockedTable) -> None:
    get_hooks().interrupted(
        locked.table, [each for each in locked.seated if each.has_a_say], locked.now
    )
    # The others can pause again and again without these players, so limit the notices.
    if unasked := [each for each in locked.seated if not each.has_a_say]:
        get_hooks().interrupted_repeatably(locked.table, unasked, locked.now, Change.CLOCK)
