"""A member's mail address: confirming it, changing it, and the link that stops its mail."""

from allauth.account.models import EmailAddress
from django.core import signing
from django.db import transaction
from django.db.models import F
from django.urls import reverse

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


def make_unsubscribe_link(user: User) -> str:
    # By id, since an import may pass a gambler number on to someone else.
    value = f"{user.pk}-{user.link_version}" if user.link_version else str(user.pk)
    return reverse("unsubscribe", args=[_make_signer().sign(value)])


def find_subscriber(code: str) -> User | None:
    try:
        pk, _dash, version = _make_signer().unsign(code).partition("-")
    except signing.BadSignature:
        return None
    return User.objects.filter(pk=int(pk), link_version=int(version or 0)).first()


def revoke_links(user: User) -> None:
    User.objects.filter(pk=user.pk).update(link_version=F("link_version") + 1)


def _make_signer() -> signing.Signer:
    return signing.Signer(salt="unsubscribe", sep=".")
