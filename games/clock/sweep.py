"""Ends the pauses, phases and proposals whose time is up, and deals the tables that may start."""

from collections.abc import Callable, Iterator
from datetime import datetime
from random import shuffle
from time import monotonic

from django.db import transaction
from django.db.models import Count, F, QuerySet
from django.utils import timezone

from games.locking import Lock, lock_rows
from games.tables import faults
from games.tables.actions import dealing, play
from games.tables.models import IN_PLAY, Heartbeat, Status, Table
from games.tables.timing import grace, outages, proposals

SECONDS_BETWEEN_BEATS = 1
BATCH = 50


def find_overdue_tables(now: datetime) -> QuerySet[Table]:
    return Table.objects.filter(deadline__lte=now).order_by("deadline")


def find_startable_tables(now: datetime) -> QuerySet[Table]:
    scheduled = Table.objects.filter(status=Status.OPEN, starts_at__lte=now)
    return scheduled.alias(taken=Count("occupancies")).filter(taken=F("seats"))


def find_ended_pauses(now: datetime) -> QuerySet[Table]:
    return Table.objects.filter(resumes_at__lte=now).order_by("resumes_at")


def find_lapsed_proposals(now: datetime) -> QuerySet[Table]:
    return Table.objects.filter(status__in=IN_PLAY, proposal_lapses_at__lte=now)


def sweep() -> None:
    record_heartbeat()
    faults.pause_orphans()
    _work_through(find_ended_pauses, proposals.end_if_due)
    _work_through(find_overdue_tables, play.close_if_due)
    _work_through(find_lapsed_proposals, proposals.drop_if_lapsed)
    _work_through(find_startable_tables, dealing.deal_if_due)


def _work_through(
    due: Callable[[datetime], QuerySet[Table]], action: Callable[[str], None]
) -> None:
    now, beaten = timezone.now(), monotonic()
    for table_id in _share_out(due(now).exclude(retry_at__gt=now)):
        with faults.retry_on_fault(table_id):
            action(table_id)
        # Keep the heartbeat fresh, or a long backlog would be taken for an outage.
        if monotonic() - beaten >= SECONDS_BETWEEN_BEATS:
            record_heartbeat()
            beaten = monotonic()


def _share_out(due: QuerySet[Table]) -> Iterator[str]:
    """Workers take a backlog's batches in different orders, and pass over what another has done.

    In the same order, each would only wait for the other's locks.
    """
    ids = [*due.values_list("pk", flat=True)]
    batches = [ids[start : start + BATCH] for start in range(0, len(ids), BATCH)]
    shuffle(batches)
    yield from batches.pop() if batches else ()
    for batch in batches:
        yield from due.filter(pk__in=batch).values_list("pk", flat=True)


def record_heartbeat() -> None:
    """Writes the new heartbeat, and in the same transaction gives back any outage."""
    with transaction.atomic():
        pulse, _created = lock_rows(Lock.HEARTBEAT, Heartbeat.objects.all()).get_or_create(
            pk=1, defaults={"at": timezone.now}
        )
        now = timezone.now()
        if grace.is_outage(pulse.at, now):
            outages.give_back_outage(pulse.at, now)
        pulse.at = now
        pulse.save()
