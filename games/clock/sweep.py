"""Closes the phases that are due, ends agreed pauses, and deals the tables whose time has come."""

from collections.abc import Callable, Iterator
from datetime import datetime
from random import shuffle
from time import monotonic

from django.db.models import Count, F, QuerySet
from django.utils import timezone

from games.clock.heartbeat import beat
from games.tables import agreed_pauses, dealing, faults, play
from games.tables.models import Status, Table

SECONDS_BETWEEN_BEATS = 1
BATCH = 50


def overdue(now: datetime) -> QuerySet[Table]:
    return Table.objects.filter(deadline__lte=now).order_by("deadline")


def startable(now: datetime) -> QuerySet[Table]:
    scheduled = Table.objects.filter(status=Status.OPEN, starts_at__lte=now)
    return scheduled.alias(taken=Count("occupancies")).filter(taken=F("seats"))


def rested(now: datetime) -> QuerySet[Table]:
    return Table.objects.filter(resumes_at__lte=now).order_by("resumes_at")


def sweep() -> None:
    beat()
    faults.pause_orphans()
    _work_through(overdue, play.close_if_due)
    _work_through(rested, agreed_pauses.end_if_due)
    _work_through(startable, dealing.deal_if_due)


def _work_through(
    due: Callable[[datetime], QuerySet[Table]], action: Callable[[str], None]
) -> None:
    now, beaten = timezone.now(), monotonic()
    for table_id in _shared_out(due(now).exclude(retry_at__gt=now)):
        with faults.backing_off(table_id):
            action(table_id)
        # A long backlog is no outage.
        if monotonic() - beaten >= SECONDS_BETWEEN_BEATS:
            beat()
            beaten = monotonic()


def _shared_out(due: QuerySet[Table]) -> Iterator[str]:
    """Workers take a backlog's batches in different orders, and pass over what another has done.

    In the same order, each would only wait for the other's locks.
    """
    ids = [*due.values_list("pk", flat=True)]
    batches = [ids[start : start + BATCH] for start in range(0, len(ids), BATCH)]
    shuffle(batches)
    yield from batches.pop() if batches else ()
    for batch in batches:
        yield from due.filter(pk__in=batch).values_list("pk", flat=True)
