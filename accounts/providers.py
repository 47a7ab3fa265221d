"""Discord and Google: which of them the site offers, and members' links to them."""

import time
from typing import Any

from allauth.account import app_settings
from allauth.account.adapter import get_adapter
from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import User

NAMES = {"discord": "Discord", "google": "Google"}
CONFIRMED_KEY = "confirmed_by_provider"


def list_offered() -> dict[str, str]:
    """The names, by id, of those whose keys the operator has set."""
    return {key: name for key, name in NAMES.items() if key in settings.SOCIALACCOUNT_PROVIDERS}


def list_links(user: User) -> QuerySet[Any]:
    found: QuerySet[Any] = SocialAccount.objects.filter(user=user.pk).order_by("provider", "pk")
    return found


def list_linked(user: User) -> dict[str, str]:
    """Those through which the member can sign in."""
    linked = {*list_links(user).values_list("provider", flat=True)}
    return {key: name for key, name in list_offered().items() if key in linked}


def remove_link(user: User, provider: str) -> bool:
    """Returns whether there was one. The caller must see that the member has a password."""
    removed, _by_model = list_links(user).filter(provider=provider).delete()
    if removed:
        get_adapter().send_notification_mail(
            "socialaccount/email/account_disconnected", user, {"provider": NAMES[provider]}
        )
    return bool(removed)


def record_confirmation(request: HttpRequest) -> None:
    """A provider has just vouched for the member, which counts as giving their password again."""
    request.session[CONFIRMED_KEY] = time.time()


def is_confirmed(request: HttpRequest) -> bool:
    age: float = time.time() - request.session.get(CONFIRMED_KEY, 0)
    return age < float(app_settings.REAUTHENTICATION_TIMEOUT)
