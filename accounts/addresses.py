"""Mail addresses that their members have not confirmed."""

from allauth.account.models import EmailAddress
from django.db import transaction

from accounts.models import User


def has_confirmed_address(user: User) -> bool:
    return bool(EmailAddress.objects.filter(user=user, verified=True).exists())


@transaction.atomic
def replace_address(user: User, email: str) -> EmailAddress:
    """For an account with no confirmed address. The links sent to the old one stop working."""
    EmailAddress.objects.filter(user=user).exclude(email=email).delete()
    address, _created = EmailAddress.objects.update_or_create(
        {"primary": True}, user=user, email=email
    )
    user.email = email
    user.save(update_fields=["email"])
    return address


def cancel_address_change(user: User) -> None:
    if user.email:
        pending = EmailAddress.objects.filter(user=user, verified=False)
        pending.exclude(email__iexact=user.email).delete()
