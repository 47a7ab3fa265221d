"""Giving an outage's time back to the tables that were running through it."""

from datetime import datetime, timedelta

from games.engine.events import announce
from games.engine.phrases import phrase
from games.locking import Lock, lock_rows
from games.tables.hooks import get_hooks
from games.tables.locks import LockedTable
from games.tables.models import Status, Table
from games.tables.timing import deadlines, grace

WORTH_A_NOTICE = timedelta(hours=1)


def give_back_outage(beat: datetime, now: datetime) -> None:
    """Call it in the transaction that writes the new heartbeat, so that it happens once."""
    for table in lock_rows(Lock.TABLE, Table.objects.filter(status=Status.RUNNING)):
        owed = grace.measure_time_owed(table, beat, now)
        if not owed or table.deadline is None:
            continue
        is_long, was = owed > WORTH_A_NOTICE, table.deadline
        # A restart of a minute must not cost the table a whole day.
        table.deadline = deadlines.round_deadline(table, was + owed) if is_long else was + owed
        if table.proposal_lapses_at and table.proposal_lapses_at > beat:
            table.proposal_lapses_at += owed
        locked, moved = LockedTable(table, now), deadlines.describe_span(table.deadline - was)
        sentence = phrase("The site was down, so the deadline moves back by {time}.", time=moved)
        locked.publish(announce("outage", sentence))
        if is_long:
            get_hooks().interrupted(table, locked.seated, now)
