"""An error at one table stops no other, and pauses that one only if it blocks the players."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext as _

from games.engine.ruleset import UnreadableMove
from games.exceptions import ActionError, Conflict, Illegal, NotFound
from games.tables import damage, plugins
from games.tables.locks import lock_table
from games.tables.models import Status, Table
from games.tables.timing import pauses

log = logging.getLogger(__name__)

RETRIES = (timedelta(seconds=5), timedelta(seconds=30))
# These mean that the database is down or busy, so they never pause a table.
DATABASE_ERRORS = (InterfaceError, OperationalError)


class Broken(Conflict):
    code = "fault"


class DamagedPhase(Exception):
    """A running table's stored phase cannot be read, so nobody can move."""


@contextmanager
def contain_faults(table_id: str, *, pause: bool = True) -> Iterator[None]:
    """For a request. Pause if the error keeps a player from playing, so that it costs no time."""
    try:
        yield
    except (ActionError, *DATABASE_ERRORS):
        raise
    except UnreadableMove as error:
        raise refuse_form(error.__cause__ or error) from None
    except Exception as error:
        fault = _report(table_id, error)
        if not pause:
            raise Broken(_("That met a fault, and nothing was changed.")) from None
        pause_for_fault(table_id, fault, is_sites=_is_sites(error))
        raise Broken(
            _("The site met a fault, and nothing was changed. The game waits for a dealer.")
            if _is_sites(error)
            else _("This game met a fault, and nothing was changed. It waits for a dealer.")
        ) from None


@contextmanager
def retry_on_fault(table_id: str) -> Iterator[None]:
    """For a job, which tries again later and then pauses the table."""
    try:
        # A restore can take a table away between the job's list and its lock.
        with suppress(NotFound):
            yield
    except DATABASE_ERRORS:
        raise
    except Exception as error:
        fault = _report(table_id, error)
        if _schedule_retry(table_id, fault) >= len(RETRIES):
            # An undealt table has no clock to stop, so it is tried for as long as it stays open.
            pause_for_fault(table_id, fault, is_sites=_is_sites(error))


def refuse_form(error: BaseException) -> Illegal:
    """For an error in reading what a player sent. A pause would let anyone stop the clock."""
    # A broken form can raise these in sound code too.
    level = logging.WARNING if isinstance(error, LookupError | ValueError) else logging.ERROR
    # No table is named, since that someone tried to move there is a secret.
    log.log(level, "A game that was reading a form raised %s", describe_error(error))
    return Illegal(
        _(
            "That form was malformed, or the game failed to read it. Reload the page and try "
            "again. If it fails again, tell a dealer."
        ),
        "malformed",
    )


def pause_orphans() -> None:
    """Pauses the running tables whose plugin, or whose version of it, is gone."""
    orphans = Table.objects.filter(status=Status.RUNNING)
    for game, version in plugins.list_working():
        orphans = orphans.exclude(game=game, version=version)
    for table in orphans:
        log.error("Table %s is paused: its game is not installed.", table)
        pause_for_fault(table.pk, f"{table.game} version {table.version} is not installed")


def pause_for_fault(table_id: str, fault: str, *, is_sites: bool = False) -> None:
    """Leaves a table that is not running as it is."""
    try:
        with suppress(Conflict, NotFound):
            pauses.pause_table(table_id, fault, is_sites=is_sites)
    except DATABASE_ERRORS:
        raise
    except Exception as error:  # A pause calls the site's hooks, which may be what is broken.
        damage.log_once(f"Table {table_id} could not be paused: {describe_error(error)}")


def describe_error(error: BaseException) -> str:
    """The error's type and traceback. Its message is left out, since it may quote a hand."""
    return f"{type(error).__name__}:\n{''.join(traceback.format_tb(error.__traceback__))}"


def _schedule_retry(table_id: str, fault: str) -> int:
    """Gives the number of failures before this one."""
    with suppress(NotFound), lock_table(table_id) as locked:
        table, failures = locked.table, locked.table.failures
        if table.status in (Status.OPEN, Status.RUNNING) or table.resumes_at:
            table.retry_at = locked.now + RETRIES[min(failures, len(RETRIES) - 1)]
            table.failures, table.fault = min(failures + 1, len(RETRIES)), fault
            table.save(update_fields=["retry_at", "failures", "fault"])
        return failures
    return 0


def _is_sites(error: Exception) -> bool:
    """Whether the error came from the hooks, which write the ledger and the outbox."""
    frames = traceback.walk_tb(error.__traceback__)
    return any(frame.f_globals.get("__name__") == settings.TABLE_HOOKS for frame, _line in frames)


def _report(table_id: str, error: Exception) -> str:
    """Logs the error, and gives what the dealers are shown of it."""
    name, frames = type(error).__name__, "".join(traceback.format_tb(error.__traceback__))
    if _is_sites(error):
        log.error("The site's own code raised %s at table %s:\n%s", name, table_id, frames)
        return f"{name} in the site, not in the game"
    log.error("Table %s raised %s:\n%s", table_id, name, frames)
    return name
