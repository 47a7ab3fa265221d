"""Giving an outage's time back to the tables that were running through it."""

from datetime import datetime, timedelta

from games.engine.events import announce
from games.engine.phrases import _
from games.tables import deadlines, grace
from games.tables.hooks import hooks
from games.tables.locking import Held
from games.tables.models import Status, Table

WORTH_A_NOTICE = timedelta(hours=1)


def give_back(beat: datetime, now: datetime) -> None:
    """Call it in the transaction that writes the new heartbeat, so that it happens once."""
    running = Table.objects.select_for_update(no_key=True).filter(status=Status.RUNNING)
    for table in running.order_by("pk"):
        owed = grace.owed(table, beat, now)
        if not owed or table.deadline is None:
            continue
        is_long, was = owed > WORTH_A_NOTICE, table.deadline
        # A restart of a minute must not cost the table a whole day.
        table.deadline = deadlines.on_the_hour(table, was + owed) if is_long else was + owed
        held, moved = Held(table, now), deadlines.span(table.deadline - was)
        sentence = _("The site was down, so the deadline moves back by {time}.", time=moved)
        held.publish(announce("outage", sentence))
        if is_long:
            hooks().interrupted(table, held.seated, now)
