"""A table that raises an error stops, and no other does."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext as _

from games.exceptions import ActionError, Conflict, NotFound
from games.tables import plugins
from games.tables.locks import lock_table
from games.tables.models import Status, Table
from games.tables.timing import pauses

log = logging.getLogger(__name__)

RETRIES = (timedelta(seconds=5), timedelta(seconds=30))
# A database that is down or busy is no table's fault.
NOT_THE_TABLES_FAULT = (ActionError, InterfaceError, OperationalError)


class Broken(Conflict):
    code = "fault"


@contextmanager
def contain_faults(table_id: str) -> Iterator[None]:
    """For a player's request. It pauses at once, since no clock may run while they cannot play."""
    try:
        yield
    except NOT_THE_TABLES_FAULT:
        raise
    except Exception as error:
        _pause(table_id, _report(table_id, error))
        raise Broken(
            _("This game met a fault, and nothing was changed. It waits for a dealer.")
        ) from None


@contextmanager
def retry_on_fault(table_id: str) -> Iterator[None]:
    """For the sweep, which tries again later and then gives up."""
    try:
        # A restore can take a table away between the sweep's list and its lock.
        with suppress(NotFound):
            yield
    except NOT_THE_TABLES_FAULT:
        raise
    except Exception as error:
        fault = _report(table_id, error)
        with lock_table(table_id) as locked:
            table = locked.table
            if table.failures >= len(RETRIES) and table.status == Status.RUNNING:
                _pause(table_id, fault)
                return
            # An undealt table has no clock to stop, so it is tried for as long as it stays open.
            table.retry_at = locked.now + RETRIES[min(table.failures, len(RETRIES) - 1)]
            table.failures, table.fault = min(table.failures + 1, len(RETRIES)), fault
            table.save(update_fields=["retry_at", "failures", "fault"])


def pause_orphans() -> None:
    """Pauses the running tables whose plugin, or whose version of it, is gone."""
    orphans = Table.objects.filter(status=Status.RUNNING)
    for game, version in plugins.list_working():
        orphans = orphans.exclude(game=game, version=version)
    for table in orphans:
        log.error("Table %s is paused: its game is not installed.", table)
        _pause(table.pk, f"{table.game} version {table.version} is not installed")


def _pause(table_id: str, fault: str) -> None:
    with suppress(Conflict):
        pauses.pause_table(table_id, fault)


def _report(table_id: str, error: Exception) -> str:
    # The error's own message is left out: it may quote a hand.
    name = type(error).__name__
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("Table %s raised %s:\n%s", table_id, name, frames)
    return name
