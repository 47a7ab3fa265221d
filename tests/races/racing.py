"""Two real processes on the suite's database, interleaved the same way on every run.

The first is stopped when it has read all that it goes by, and is about to write. The second then
runs until it has finished, or until the database makes it wait. Only then does the first go on.
"""

import multiprocessing
import traceback
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any
from unittest.mock import patch

from django.db import OperationalError, connection, connections, transaction

from games import locking
from games.tables.models import Heartbeat
from tests.services import TIMEOUT, wait_until

FORK = multiprocessing.get_context("fork")


@dataclass
class Finish:
    first: Any
    second: Any
    second_waited: bool


def race(first, second, *, locks=True, stop=None):
    """Gives what each call returned. `locks=False` is for a control, which must see the fault."""
    stopped, go_on, refused = FORK.Event(), FORK.Event(), FORK.Event()

    def halt():
        if not stopped.is_set():
            stopped.set()
            assert go_on.wait(TIMEOUT)

    connections.close_all()  # A connection must not cross a fork.
    with Runner(first, (stop or before_writing)(halt), locks) as leader:
        wait_until(lambda: stopped.is_set() or leader.has_finished(), "the first to stop")
        assert stopped.is_set(), f"The first never reached its stop, and gave {leader.result()}"
        with Runner(second, _noting_refusal(refused), locks) as follower:
            wait_until(lambda: follower.has_finished() or _is_waiting(refused), "the second")
            waited = not follower.has_finished()
            go_on.set()
            return Finish(leader.result(), follower.result(), waited)


def before_writing(halt):
    """The usual stop. The sweep's heartbeat comes before it reads any table, so it is let by."""

    def execute(run, sql, *more):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")) and Heartbeat._meta.db_table not in sql:
            halt()
        return run(sql, *more)

    return connection.execute_wrapper(execute)


def before_calling(owner, name):
    """A stop at a function."""
    original = getattr(owner, name)

    def stop(halt):
        def halting(*arguments, **named):
            halt()
            return original(*arguments, **named)

        return patch.object(owner, name, halting)

    return stop


class Runner:
    def __init__(self, call, watch, locks):
        self.answers, reply = FORK.Pipe(duplex=False)
        self.process = FORK.Process(target=self.run, args=(call, watch, locks, reply))
        self.process.start()
        reply.close()

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.process.kill()
        self.process.join()
        self.answers.close()

    @staticmethod
    def run(call, watch, locks, reply):
        try:
            with watch, nullcontext() if locks else _without_locks():
                answer = call(), None
        except Exception:
            answer = None, traceback.format_exc()
        connections.close_all()
        reply.send(answer)

    def has_finished(self):
        return self.answers.poll()

    def result(self):
        assert self.answers.poll(TIMEOUT), "A process never finished."
        value, error = self.answers.recv()
        assert error is None, error
        return value


@contextmanager
def _without_locks():
    """PostgreSQL's lock is on the row. SQLite's is the transaction itself."""
    no_transactions = patch.object(transaction, "atomic", lambda *_a, **_k: nullcontext())
    with (
        patch.object(connection.features, "has_select_for_update", False),
        patch.object(locking, "require_transaction"),
        no_transactions if connection.vendor == "sqlite" else nullcontext(),
    ):
        yield


def _noting_refusal(refused):
    """SQLite cannot be asked who is waiting, so the second tries without waiting, and tells us."""

    def execute(run, *statement):
        if connection.vendor == "sqlite" and not refused.is_set():
            connection.connection.execute("PRAGMA busy_timeout = 0")
            try:
                return run(*statement)
            except OperationalError:
                connection.connection.execute(f"PRAGMA busy_timeout = {TIMEOUT * 1000}")
                refused.set()
        return run(*statement)

    return connection.execute_wrapper(execute)


def _is_waiting(refused):
    if connection.vendor == "sqlite":
        return refused.is_set()
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity "
            "WHERE datname = current_database() AND cardinality(pg_blocking_pids(pid)) > 0"
        )
        return cursor.fetchone() is not None
