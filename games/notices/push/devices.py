"""The browsers that a member has asked us to push to."""

from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.digests import digest_of
from accounts.models import User
from games.notices import calls
from games.notices.models import Device
from games.tables.refusals import Conflict, Illegal

MOST_DEVICES = 10
LONGEST_ENDPOINT = 2000
SERVICES = {
    "fcm.googleapis.com": gettext_lazy("Chrome or a browser like it"),
    "updates.push.services.mozilla.com": "Firefox",
    "*.push.apple.com": "Safari",
    "*.notify.windows.com": "Edge",
}


def service_of(endpoint: str) -> str:
    """Its name for a member, or nothing if it is not one that we call."""
    host = calls.listed_as(endpoint, [*SERVICES, *settings.PUSH_HOSTS])
    return str(SERVICES.get(host, host))


def subscribe(user: User, endpoint: str, p256dh: str, auth: str) -> None:
    if len(endpoint) > LONGEST_ENDPOINT or not service_of(endpoint):
        raise Illegal(_("This site does not know that push service. Try another browser."))
    keys = _keys(p256dh, auth)
    digest = digest_of(endpoint)
    with transaction.atomic():
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        if Device.objects.filter(user=user).exclude(digest=digest).count() >= MOST_DEVICES:
            raise Conflict(_("You can have %d devices. Remove one first.") % MOST_DEVICES)
        # A shared browser is pushed to for whoever asked last.
        Device.objects.filter(digest=digest).exclude(user=user).delete()
        Device.objects.update_or_create(
            keys,
            keys | {"user": user, "endpoint": endpoint, "created_at": timezone.now()},
            digest=digest,
        )


def _keys(p256dh: str, auth: str) -> dict[str, object]:
    try:
        point, secret = urlsafe_base64_decode(p256dh), urlsafe_base64_decode(auth)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        if (len(point), len(secret)) != (65, 16):
            raise ValueError
    except ValueError:
        raise Illegal(_("The browser’s keys cannot be read. Reload, and try again.")) from None
    return {"p256dh": urlsafe_base64_encode(point), "auth": urlsafe_base64_encode(secret)}
