"""The link at the foot of each mail, which stops the mail without a sign-in."""

from django.core import signing
from django.urls import reverse

from accounts.models import User


def link_for(user: User) -> str:
    # By id, since an import may pass a gambler number on to someone else.
    return reverse("unsubscribe", args=[_signer().sign(str(user.pk))])


def owner_of(code: str) -> User | None:
    try:
        return User.objects.filter(pk=int(_signer().unsign(code))).first()
    except signing.BadSignature:
        return None


def _signer() -> signing.Signer:
    return signing.Signer(salt="unsubscribe", sep=".")
