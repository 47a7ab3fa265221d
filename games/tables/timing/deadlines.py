"""Extending a deadline, and rounding it to the league's hour."""

from datetime import datetime, timedelta

from django.utils.translation import gettext as _

from games.engine.events import announce
from games.engine.phrases import Part, Phrase, listed, ngettext
from games.exceptions import Conflict
from games.tables.hooks import get_hooks
from games.tables.locks import LockedTable
from games.tables.models import Table


def round_deadline(table: Table, due: datetime) -> datetime:
    """The league's hour for a deadline, but never earlier than it is due."""
    return max(due, get_hooks().deadline(table, due))


def require_clock(table: Table) -> None:
    if table.is_practice:
        raise Conflict(
            _("A practice table has no deadlines. Take as long as you like."), "practice"
        )


def extend_deadline(locked: LockedTable, length: timedelta, sentence: Phrase) -> None:
    table = locked.table
    require_clock(table)
    if locked.is_overdue or table.time_left == timedelta():
        raise Conflict(_("The deadline has passed, so it cannot be extended."), "deadline_passed")
    if table.deadline:
        # The stored deadline, since the sweep is still to add whatever an outage owes.
        table.deadline = round_deadline(table, table.deadline + length)
    elif table.time_left:
        table.time_left += length
    elif table.phase and table.phase.hours is None:
        raise Conflict(_("The table waits for its host, with no deadline."), "no_deadline")
    else:
        raise Conflict(_("Only a game in play has a deadline to extend."), "not_in_play")
    locked.publish(announce("extended", sentence))
    get_hooks().interrupted(table, locked.seated, locked.now)


def describe_span(length: timedelta) -> Part:
    seconds = max(round(length.total_seconds()), 1)
    if seconds < 120:
        return ngettext("{count} second", "{count} seconds", seconds)
    hours, minutes = divmod(seconds // 60, 60)
    if hours > 24 and not (hours % 24 or minutes):
        return ngettext("{count} day", "{count} days", hours // 24)
    parts = [
        ngettext("{count} hour", "{count} hours", hours),
        ngettext("{count} minute", "{count} minutes", minutes),
    ]
    return listed(part for part in parts if part.parts["count"])
