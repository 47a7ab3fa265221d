"""Stopping a table's clock, and starting it again with the time that was left."""

from datetime import timedelta

from django.utils.translation import gettext

from games.engine.events import announce
from games.engine.phrases import Phrase, _
from games.tables import deadlines, plugins
from games.tables.hooks import Change, hooks
from games.tables.locking import Held, locked
from games.tables.models import Status, Table
from games.tables.refusals import Conflict

FAULT = _("The game met a fault, so the clock is stopped until a dealer resumes it.")
RESUMED = _("Play resumes, with the time that was left.")


def pause(table_id: str, fault: str = "") -> None:
    with locked(table_id) as held:
        held.table.fault = fault
        stop(held, FAULT if fault else _("A dealer paused the table. The clock is stopped."))


def resume(table_id: str) -> None:
    with locked(table_id) as held:
        restart(held, RESUMED)


def stop(held: Held, sentence: Phrase) -> None:
    table, deadline = held.table, held.deadline
    if not table.is_running:
        raise Conflict(gettext("Only a running table can be paused."))
    table.status = Status.PAUSED
    table.time_left = max(deadline - held.now, timedelta()) if deadline else None
    table.deadline = table.running_since = table.proposal_lapses_at = None
    held.publish(announce("paused", sentence))
    _tell_players(held)


def restart(held: Held, sentence: Phrase) -> None:
    table = held.table
    if table.status != Status.PAUSED:
        raise Conflict(gettext("This table is not paused."))
    if not is_installed(table):
        raise Conflict(gettext("This table's game is not installed. Install it, then resume."))
    if table.time_left is not None:
        due = held.now + table.time_left
        # The league's hour must not reopen a phase whose time was up.
        table.deadline = deadlines.on_the_hour(table, due) if table.time_left else due
    table.status, table.running_since = Status.RUNNING, held.now
    forget(held)
    held.publish(announce("resumed", sentence))
    _tell_players(held)


def forget(held: Held) -> None:
    """Clears every trace of a pause, and of the fault behind it."""
    table = held.table
    lift_agreement(held)
    table.time_left, table.in_league_pause = None, False
    table.failures, table.retry_at, table.fault = 0, None, ""


def lift_agreement(held: Held) -> None:
    """The players keep the part of their pause that they have not had."""
    table = held.table
    if table.resumes_at:
        table.agreed_pauses -= max(table.resumes_at - held.now, timedelta())
    table.resumes_at = table.proposal_lapses_at = None


def is_installed(table: Table) -> bool:
    return (table.game, table.version) in plugins.whole()


def _tell_players(held: Held) -> None:
    hooks().interrupted(held.table, [each for each in held.seated if each.has_a_say], held.now)
    # The others can stop and start the clock as often as they like without asking these.
    if unasked := [each for each in held.seated if not each.has_a_say]:
        hooks().interrupted_repeatably(held.table, unasked, held.now, Change.CLOCK)
