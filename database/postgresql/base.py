"""Django's PostgreSQL backend, with less to do for each request."""

from select import POLLIN, poll
from time import monotonic
from typing import Any

from django.db.backends.postgresql import base
from django.db.backends.utils import CursorWrapper

SECONDS_OF_TRUST = 1


class DatabaseWrapper(base.DatabaseWrapper):
    trusted_until = 0.0

    def repeating_cursor(self) -> CursorWrapper:
        """For SQL that is run again and again, which the server then plans only once.

        Django's own cursor sends the values inside the SQL, so nothing else is ever prepared.
        """
        self.close_if_health_check_failed()
        self.ensure_connection()
        with self.wrap_database_errors:
            cursor = base.ServerBindingCursor(self.connection)
        wrapped: CursorWrapper = self._prepare_cursor(cursor)  # type: ignore[attr-defined]
        return wrapped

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
