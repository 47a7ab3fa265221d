"""Django's and allauth's backends. Every request loads its member, so that is written as SQL."""

from allauth.account import auth_backends
from django.contrib.auth import backends

from accounts.models import FIRST_GUEST, User
from games.sql import fetch_models


class ModelBackend(backends.ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        select = "SELECT * FROM accounts_user WHERE id = %s AND gambler_number < %s"
        found = fetch_models(User, select, user_id, FIRST_GUEST)
        return found[0] if found and self.user_can_authenticate(found[0]) else None


class AuthenticationBackend(auth_backends.AuthenticationBackend, ModelBackend):  # type: ignore[misc]
    pass
