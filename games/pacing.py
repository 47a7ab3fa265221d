"""Long work as a run of short transactions, so that no move waits long for a lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic, sleep
from typing import Any

from django.db import connection
from django.db.models import QuerySet

from games.locking import queue_transaction

DELETED_AT_ONCE = 500
DELETIONS_IN_A_ROUND = 10


@contextmanager
def paced_transaction() -> Iterator[None]:
    """One of a run. On SQLite it then leaves the database free for as long as it had it.

    A writer in another process sleeps between its tries, and would miss a shorter gap.
    """
    with queue_transaction():
        began = monotonic()
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        sleep(monotonic() - began)


def delete_some(rows: QuerySet[Any]) -> None:
    """For a job, whose next rounds delete the rest. With nothing to delete it takes no lock."""
    for _deletion in range(DELETIONS_IN_A_ROUND):
        ids = [*rows.values_list("pk", flat=True)[:DELETED_AT_ONCE]]
        if ids:
            with paced_transaction():
                rows.filter(pk__in=ids).delete()
        if len(ids) < DELETED_AT_ONCE:
            return
