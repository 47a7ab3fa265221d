"""The link at the foot of each mail, which stops the mail without a sign-in."""

from django.core import signing
from django.db.models import F
from django.urls import reverse

from accounts.models import User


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
