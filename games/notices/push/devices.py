"""The browsers that a member has asked us to push to."""

from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.digests import make_digest
from accounts.models import User
from games.exceptions import Conflict, Illegal, NotFound
from games.locking import Lock, lock_rows
from games.notices import http
from games.notices.models import Device, Push
from games.notices.push import vapid

MAX_DEVICES = 10
MAX_ENDPOINT_LENGTH = 2000
APPLE = "*.push.apple.com"
CHROME = gettext_lazy("Chrome or a browser like it")
SERVICES = {
    "fcm.googleapis.com": CHROME,
    "jmt17.google.com": CHROME,  # For Chromium's channels other than the stable one.
    "updates.push.services.mozilla.com": "Firefox",
    APPLE: "Safari",
    "*.notify.windows.com": "Edge",
}


def name_service(endpoint: str) -> str:
    """The push service's name, as a member sees it. Blank if we do not call that host."""
    host = http.match_host(endpoint, [*SERVICES, *settings.PUSH_HOSTS])
    return str(SERVICES.get(host, host))


def list_live() -> QuerySet[Device]:
    return Device.objects.exclude(endpoint="")


def add_device(user: User, endpoint: str, p256dh: str, auth: str) -> None:
    _check_endpoint(endpoint)
    keys = _check_keys(p256dh, auth)
    digest = make_digest(endpoint)
    with transaction.atomic():
        lock_rows(Lock.MEMBER, User.objects.filter(pk=user.pk)).get()
        others = Device.objects.filter(user=user).exclude(digest=digest)
        if others.count() >= MAX_DEVICES:
            others.filter(endpoint="").delete()
        if others.count() >= MAX_DEVICES:
            raise Conflict(
                _("You can have %d devices. Remove one first.") % MAX_DEVICES, "too_many_devices"
            )
        # A shared browser gets the notices of the member who subscribed last.
        Device.objects.filter(digest=digest).exclude(user=user).delete()
        Device.objects.update_or_create(
            keys,
            keys | {"user": user, "endpoint": endpoint, "created_at": timezone.now()},
            digest=digest,
        )


def expire_device(device: Device) -> None:
    """Nothing more is sent to it. The row stays, since its browser may yet come to renew it."""
    with transaction.atomic():
        # Unless it was renewed while the push was on its way.
        if Device.objects.filter(pk=device.pk, digest=device.digest).update(endpoint=""):
            Push.objects.filter(device=device).update(due_at=None)


def renew_device(old_endpoint: str, old_auth: str, endpoint: str, p256dh: str, auth: str) -> None:
    """A browser has replaced its subscription. The old one's secret proves whose it is."""
    _check_endpoint(endpoint)
    keys, digest = _check_keys(p256dh, auth), make_digest(endpoint)
    with transaction.atomic():
        old = Device.objects.filter(digest=make_digest(old_endpoint))
        device = lock_rows(Lock.DEVICE, old).first()
        if device is None or not constant_time_compare(device.auth, old_auth):
            raise NotFound(_("There is no such device."))
        Device.objects.filter(digest=digest).exclude(pk=device.pk).delete()
        Device.objects.filter(pk=device.pk).update(
            endpoint=endpoint, digest=digest, resting_until=None, **keys
        )


def _check_endpoint(endpoint: str) -> None:
    if len(endpoint) > MAX_ENDPOINT_LENGTH or not name_service(endpoint):
        raise Illegal(
            _("This site does not know that push service. Try another browser."), "push_service"
        )
    if http.match_host(endpoint, [APPLE]) and not vapid.find_public_contact():
        raise Illegal(
            _(
                "Apple takes pushes only from a site with a public address. "
                "Ask whoever runs this one to set EMAIL_FROM, or try another browser."
            ),
            "local_site",
        )


def _check_keys(p256dh: str, auth: str) -> dict[str, object]:
    try:
        point, secret = urlsafe_base64_decode(p256dh), urlsafe_base64_decode(auth)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        if (len(point), len(secret)) != (65, 16):
            raise ValueError
    except ValueError:
        raise Illegal(
            _("The browser’s keys cannot be read. Reload, and try again."), "push_keys"
        ) from None
    return {"p256dh": urlsafe_base64_encode(point), "auth": urlsafe_base64_encode(secret)}
