"""Giving an outage's time back to the tables that were running through it."""

from datetime import datetime, timedelta

from games.engine.events import announce
from games.engine.phrases import Part, _, listed, ngettext
from games.tables import grace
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
        table.deadline += owed
        held = Held(table, now)
        sentence = _("The site was down, so the deadline moves back by {time}.", time=_span(owed))
        held.publish(announce("outage", sentence))
        if owed > WORTH_A_NOTICE:
            hooks().interrupted(table, held.seated, now)


def _span(length: timedelta) -> Part:
    seconds = max(round(length.total_seconds()), 1)
    if seconds < 120:
        return ngettext("{count} second", "{count} seconds", seconds)
    hours, minutes = divmod(seconds // 60, 60)
    parts = [
        ngettext("{count} hour", "{count} hours", hours),
        ngettext("{count} minute", "{count} minutes", minutes),
    ]
    return listed(part for part in parts if part.parts["count"])
