"""Django's sessions in the database. Every tap reads one, so that statement is written as SQL."""

from typing import Any

from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.backends import db
from django.db import connection
from django.utils import timezone

from games.sql import run_sql

# A session names the backend that signed it in, and those of 0.1.0 name the libraries' own.
BACKENDS = {
    "django.contrib.auth.backends.ModelBackend": "ModelBackend",
    "allauth.account.auth_backends.AuthenticationBackend": "AuthenticationBackend",
}


class SessionStore(db.SessionStore):
    """The name of the class is part of each stored session's signature."""

    def load(self) -> dict[str, Any]:
        rows = run_sql(
            "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s",
            self.session_key,
            connection.ops.adapt_datetimefield_value(timezone.now()),
        )
        # Django also forgets the key of a session that is gone.
        session = self.decode(rows[0][0]) if rows else super().load()
        if backend := BACKENDS.get(session.get(BACKEND_SESSION_KEY, "")):
            session[BACKEND_SESSION_KEY] = f"accounts.backends.{backend}"
        return session
