"""Stopping a table's clock, and starting it again with the time that was left."""

from datetime import timedelta

from django.utils.translation import gettext

from games.engine.events import announce
from games.engine.phrases import _
from games.tables import plugins
from games.tables.hooks import hooks
from games.tables.locking import locked
from games.tables.models import Status
from games.tables.refusals import Conflict


def pause(table_id: str, fault: str = "") -> None:
    with locked(table_id) as held:
        table, deadline = held.table, held.deadline
        if deadline is None:
            raise Conflict(gettext("Only a running table can be paused."))
        table.status, table.fault = Status.PAUSED, fault
        table.time_left = max(deadline - held.now, timedelta())
        table.deadline = table.running_since = None
        if fault:
            sentence = _("The game met a fault, so the clock is stopped until a dealer resumes it.")
        else:
            sentence = _("A dealer paused the table. The clock is stopped.")
        held.publish(announce("paused", sentence))
        hooks().interrupted(table, held.seated, held.now)


def resume(table_id: str) -> None:
    with locked(table_id) as held:
        table = held.table
        if table.status != Status.PAUSED or table.time_left is None:
            raise Conflict(gettext("This table is not paused."))
        if (table.game, table.version) not in plugins.whole():
            raise Conflict(gettext("This table's game is not installed. Install it, then resume."))
        table.status = Status.RUNNING
        table.running_since, table.deadline = held.now, held.now + table.time_left
        table.time_left, table.failures, table.retry_at, table.fault = None, 0, None, ""
        held.publish(announce("resumed", _("Play resumes, with the time that was left.")))
        hooks().interrupted(table, held.seated, held.now)
