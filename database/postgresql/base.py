"""Django's PostgreSQL backend, with less to do for each request."""

from select import POLLIN, poll
from time import monotonic
from typing import Any

import psycopg
from django.db.backends.postgresql import base

SECONDS_OF_TRUST = 1
TIME = psycopg.adapters.types["timestamptz"].oid
# psycopg's own reader, in C. Django's is in Python, and only adds a zone that is UTC either way.
QUICK_TIMES: Any = psycopg.adapters.get_loader(TIME, psycopg.pq.Format.TEXT)


class DatabaseWrapper(base.DatabaseWrapper):
    trusted_until = 0.0

    def init_connection_state(self) -> None:
        super().init_connection_state()
        self.kept: dict[str, Any] = {}

    def run_again(self, sql: str, values: list[Any]) -> list[tuple[Any, ...]]:
        """For SQL that is run again and again. The server plans it once, and it keeps its cursor.

        Django's own cursor sends the values inside the SQL, so nothing else is ever prepared.
        """
        self.close_if_health_check_failed()
        if self.connection is None:
            self.ensure_connection()
        with self.wrap_database_errors:
            if sql not in self.kept:
                numbered = sql % tuple(f"${number + 1}" for number in range(len(values)))
                self.kept[sql] = psycopg.RawCursor(self.connection), numbered
                self.kept[sql][0].adapters.register_loader(TIME, QUICK_TIMES)
            cursor, numbered = self.kept[sql]
            self._prepare_cursor(cursor).execute(numbered, values)  # type: ignore[attr-defined]
            return [] if cursor.rownumber is None else [*cursor.fetchall()]

    def is_usable(self) -> bool:
        """Asks the server once a second. In between, it is enough that it has not hung up."""
        if monotonic() < self.trusted_until and not self.errors_occurred and self._is_quiet():
            return True
        self.trusted_until = monotonic() + SECONDS_OF_TRUST
        return super().is_usable()

    def _is_quiet(self) -> bool:
        connection: Any = self.connection
        if connection is None or connection.closed:
            return False
        socket = poll()
        socket.register(connection.fileno(), POLLIN)
        return not socket.poll(0)
