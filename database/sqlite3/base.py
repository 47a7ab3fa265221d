"""Django's SQLite backend, with a queue for its one writer's place.

SQLite's own waiters sleep and try again, less often the longer they have waited, so under load the
newest wins. Here a process's threads queue on a lock, and processes take turns at a turnstile.
"""

import fcntl
import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

_queues: defaultdict[str, Lock] = defaultdict(Lock)


@contextmanager
def _turnstile(folder: Path) -> Iterator[None]:
    # Not on the database's own file: to close that would drop SQLite's locks on it.
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


class DatabaseWrapper(base.DatabaseWrapper):
    turn: "Lock | None" = None

    def run_again(self, sql: str, values: list[Any]) -> list[tuple[Any, ...]]:
        """Nothing need be kept, since Python keeps SQLite's latest statements prepared."""
        with self.cursor() as cursor:
            cursor.execute(sql, values)
            return [*cursor.fetchall()]

    def _start_transaction_under_autocommit(self) -> None:
        name, patience = self.settings_dict["NAME"], self.settings_dict["OPTIONS"]["timeout"]
        if not _queues[name].acquire(timeout=patience):
            raise OperationalError("database is locked")
        self.turn = _queues[name]
        try:
            # Held only while waiting, so that whoever commits cannot begin again ahead of us.
            with _turnstile(Path(name).parent):
                super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._end_turn()
            raise

    def _set_autocommit(self, autocommit: bool) -> None:
        """Django calls this as it leaves a transaction, however that ended."""
        self._end_turn()
        super()._set_autocommit(autocommit)  # type: ignore[misc]

    def _close(self) -> None:
        self._end_turn()
        super()._close()  # type: ignore[misc]

    def _end_turn(self) -> None:
        turn, self.turn = self.turn, None
        if turn:
            turn.release()
