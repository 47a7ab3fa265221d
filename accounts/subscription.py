"""The link at the foot of each mail, which stops the mail without a sign-in."""

from django.core import signing
from django.urls import reverse

from accounts.models import User


def link_for(user: User) -> str:
    # By id, since an import may pass a gambler number on to someone else.
    return reverse("unsubscribe", args=[_signer().sign(f"m{user.pk}")])


def owner_of(code: str) -> User | None:
    try:
        named = _signer().unsign(code)
    except signing.BadSignature:
        return None
    column = "pk" if named.startswith("m") else "gambler_number"  # As in older mail.
    return User.objects.filter(**{column: int(named.removeprefix("m"))}).first()


def _signer() -> signing.Signer:
    return signing.Signer(salt="unsubscribe", sep=".")
