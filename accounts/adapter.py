"""Where allauth's ways meet the league's."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from accounts import names
from accounts.models import NAME_KEPT, NAME_TAKEN, User


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        # allauth asks the database to ignore case, which SQLite does for ASCII alone.
        name = names.tidy(super().clean_username(username, shallow=True))
        if not shallow and (holder := User.objects.holding(name).first()):
            raise ValidationError(NAME_KEPT if holder.is_placeholder else NAME_TAKEN)
        return name

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        # Wrong passwords are counted by name, so every spelling of one must count together.
        if "username" in credentials:
            credentials["username"] = names.key_of(credentials["username"])
        super().pre_authenticate(request, **credentials)
