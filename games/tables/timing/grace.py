"""The time that a phase lost to an outage. Readers add it until the sweep has stored it."""

from datetime import datetime, timedelta

from django.conf import settings

from games.tables.models import Heartbeat, Table


def get_last_beat() -> datetime | None:
    return Heartbeat.objects.values_list("at", flat=True).first()


def is_outage(beat: datetime | None, now: datetime) -> bool:
    longest = timedelta(seconds=settings.OUTAGE_SECONDS)
    return bool(longest) and beat is not None and now - beat > longest


def measure_time_owed(table: Table, beat: datetime | None, now: datetime) -> timedelta:
    """The part of the gap since the last heartbeat that the phase was running for."""
    if not (beat and table.running_since and table.deadline and is_outage(beat, now)):
        return timedelta()
    since = max(beat, table.running_since)
    # A phase whose time was up before the gap lost nothing to it.
    return now - since if since < min(now, table.deadline) else timedelta()


def get_deadline(table: Table, beat: datetime | None, now: datetime) -> datetime | None:
    return table.deadline + measure_time_owed(table, beat, now) if table.deadline else None
