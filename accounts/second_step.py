"""Passkeys and one-time codes: who has one, which session has used one, and their secrets."""

from base64 import b32encode, urlsafe_b64encode
from typing import Any

from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator
from cryptography.fernet import Fernet, InvalidToken
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User

SESSION_KEY = "second_step"


def list_authenticators(user: User) -> QuerySet[Any]:
    found: QuerySet[Any] = Authenticator.objects.filter(user=user.pk).order_by("pk")
    return found


def record_pass(request: HttpRequest, user: User, **_signal: object) -> None:
    """Hears from allauth that this session has used an authenticator, or added one."""
    request.session[SESSION_KEY] = [*list_authenticators(user).values_list("pk", flat=True)]


def is_passed(request: HttpRequest) -> bool:
    """A pass lapses once all that the member had then is removed, as after a lost phone."""
    held = request.session.get(SESSION_KEY)
    return bool(held and Authenticator.objects.filter(user=request.user.pk, pk__in=held).exists())


class Adapter(DefaultMFAAdapter):  # type: ignore[misc]
    error_messages = DefaultMFAAdapter.error_messages | {
        "cannot_generate_recovery_codes": _("Add a passkey or an authenticator app first."),
        "incorrect_code": _("That was not accepted. Try again."),
    }

    def encrypt(self, text: str) -> str:
        """A backup holds these secrets, but not the site's key."""
        return _make_cipher().encrypt(text.encode()).decode()

    def decrypt(self, encrypted_text: str) -> str:
        try:
            return _make_cipher().decrypt(encrypted_text).decode()
        except InvalidToken:
            # The key has changed. A secret that nobody knows refuses the old codes, with no crash.
            unknown = salted_hmac("lost second step", encrypted_text, algorithm="sha256")
            return b32encode(unknown.digest()[:20]).decode()

    def get_totp_label(self, user: User) -> str:
        return user.username

    def generate_authenticator_name(self, user: User, type: str) -> str:
        return gettext("Passkey %d") % (list_authenticators(user).filter(type=type).count() + 1)


def _make_cipher() -> Fernet:
    return Fernet(urlsafe_b64encode(salted_hmac("second step", "", algorithm="sha256").digest()))
