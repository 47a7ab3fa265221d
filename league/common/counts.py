"""A cache of whole numbers that one machine's processes share, for a site without Redis.

It is a database of its own that is never synced, so a count waits for no move and no disk.
Django's own shared caches cannot add one to a count without losing another's.
"""

import sqlite3
import time
from random import random
from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache
from django.db import DatabaseError
from django.utils.functional import cached_property

SET_UP = """
PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF;
CREATE TABLE IF NOT EXISTS counts (key PRIMARY KEY, value, expires) WITHOUT ROWID;
"""
TIMEOUT_SECONDS = 0.25
CHANCE_OF_PRUNING = 0.01


class SharedCounts(BaseCache):
    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.location = location

    def add(
        self, key: str, value: int, timeout: Any = DEFAULT_TIMEOUT, version: Any = None
    ) -> bool:
        if random() < CHANCE_OF_PRUNING:
            self._run("DELETE FROM counts WHERE expires <= :now")
        return bool(
            self._run(
                "INSERT INTO counts VALUES (:key, :value, :expires) ON CONFLICT (key) "
                "DO UPDATE SET value = :value, expires = :expires "
                "WHERE expires <= :now RETURNING 1",
                key=self.make_key(key, version),
                value=value,
                expires=self.get_backend_timeout(timeout),
            )
        )

    def incr(self, key: str, delta: int = 1, version: Any = None) -> int:
        rows = self._run(
            "UPDATE counts SET value = value + :delta WHERE key = :key AND expires > :now "
            "RETURNING value",
            key=self.make_key(key, version),
            delta=delta,
        )
        if not rows:
            raise ValueError(f"There is no count of {key}.")
        return int(rows[0][0])

    def clear(self) -> None:
        self._run("DELETE FROM counts")

    @cached_property
    def _connection(self) -> sqlite3.Connection:
        """Django gives each thread a cache of its own."""
        connection = sqlite3.connect(
            self.location, TIMEOUT_SECONDS, isolation_level=None, check_same_thread=False
        )
        connection.executescript(SET_UP)
        return connection

    def _run(self, sql: str, **values: object) -> list[Any]:
        try:
            return self._connection.execute(sql, values | {"now": time.time()}).fetchall()
        except sqlite3.Error as error:
            raise DatabaseError(f"{self.location}: {error}") from error
