"""Every lock that a transaction may hold together with another, and the order to take them in.

Two transactions that take the same locks in different orders can deadlock. So take them in the
order of `Lock`, and several rows of one kind by primary key. A lock lasts until the transaction
ends. SQLite has no row locks: there each transaction locks the whole database as it begins.
"""

import fcntl
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from enum import IntEnum, auto
from pathlib import Path
from threading import RLock
from time import monotonic, sleep
from typing import TypeVar

from django.db import OperationalError, connection, transaction
from django.db.models import Model, QuerySet
from django.db.transaction import TransactionManagementError

Row = TypeVar("Row", bound=Model)

_sqlite_writers = RLock()


class Lock(IntEnum):
    # The sweep's row, so that an outage is given back once. It then locks every running table.
    HEARTBEAT = auto()
    # A lane of long work, so that each of its steps is done once.
    WORK = auto()
    # A news post, so that it is sent once, and to nobody after its removal.
    NEWS = auto()
    # The league's own row, for its looks, its pages and its first dealer.
    LEAGUE = auto()
    # A series of league nights, for any change to its nights or their sign-ups.
    SERIES = auto()
    # A cup, for any change to its entrants or its rounds.
    CUP = auto()
    # A table, for any change to it. A move can end the game, which then locks the ledger.
    TABLE = auto()
    # The last gambler number. Sign-ups, imports, claims and merges wait for each other here.
    ROLL = auto()
    # The ledger, the seasons and the league's time zone, so that a total misses no row. Before
    # members, since a payout refers to their rows and an import changes them.
    LEDGER = auto()
    # A member, for limits on what they have: seats, absences, devices, and the last dealer's post.
    MEMBER = auto()
    # A browser that we push to, while its subscription is replaced.
    DEVICE = auto()


def switch_threads_often() -> None:
    """A thread that holds a lock gives up the GIL at each query, and then waits for a busy one.

    At Python's usual 5 ms a time, a bot's thinking could make one transaction last a second.
    """
    sys.setswitchinterval(0.001)


@contextmanager
def queue_transaction() -> Iterator[None]:
    """`transaction.atomic`, for which threads and processes queue on SQLite.

    SQLite's own waiters sleep longer and longer, so under load a few moves would wait for seconds.
    """
    with ExitStack() as held:
        with ExitStack() as at_the_door:
            if connection.vendor == "sqlite" and not connection.in_atomic_block:
                seconds = connection.settings_dict["OPTIONS"]["timeout"]
                give_up_at = monotonic() + seconds
                if not _sqlite_writers.acquire(timeout=seconds):
                    raise OperationalError("database is locked")
                held.callback(_sqlite_writers.release)
                at_the_door.enter_context(_stand_next(give_up_at))
            held.enter_context(transaction.atomic())
        yield


@contextmanager
def _stand_next(give_up_at: float) -> Iterator[None]:
    """Only one process waits for the database itself, so the last writer cannot push in again."""
    with Path(f"{connection.settings_dict['NAME']}-queue").open("ab") as door:
        while True:
            with suppress(BlockingIOError):
                fcntl.flock(door, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            if monotonic() > give_up_at:
                raise OperationalError("database is locked")
            sleep(0.001)
        yield


def lock_rows(lock: Lock, rows: QuerySet[Row]) -> QuerySet[Row]:
    """The rows are locked as they are fetched. Others can still read them and refer to them."""
    require_transaction(lock)
    return rows.select_for_update(no_key=True).order_by("pk")


def add_lock_clause(lock: Lock, select: str) -> str:
    """`lock_rows`, for a statement that is written as SQL."""
    require_transaction(lock)
    return f"{select} FOR NO KEY UPDATE" if connection.features.has_select_for_update else select


def lock_ledger() -> None:
    """No row stands for the whole ledger, so this is one of PostgreSQL's advisory locks."""
    require_transaction(Lock.LEDGER)
    if connection.features.has_select_for_update:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [Lock.LEDGER.value])


def require_transaction(lock: Lock) -> None:
    """Outside one, a lock would be released at once, and SQLite would not even complain."""
    if not connection.in_atomic_block:
        raise TransactionManagementError(f"The {lock.name} lock needs a transaction.")
