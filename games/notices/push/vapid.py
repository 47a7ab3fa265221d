"""The key by which push services know this site."""

import os
import tempfile
from contextlib import suppress
from email.utils import parseaddr
from functools import lru_cache
from pathlib import Path
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_domain_name
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode
from py_vapid import Vapid

HOUR = 3600
LOCAL_DOMAINS = (".localhost", ".localdomain", ".local", ".internal", ".lan", ".home.arpa")


def get_public_key() -> str:
    point = _load_key(settings.DATA_FOLDER).public_key
    return urlsafe_base64_encode(point.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def build_authorization(endpoint: str) -> str:
    hour = int(timezone.now().timestamp()) // HOUR
    contact = find_public_contact() or f"mailto:{_find_contact()}"
    return _sign(settings.DATA_FOLDER, f"https://{urlsplit(endpoint).netloc}", contact, hour)


def find_public_contact() -> str:
    """Apple refuses a contact that the internet cannot reach. Empty if the site has no other."""
    if _is_public(_find_contact().rpartition("@")[2]):
        return f"mailto:{_find_contact()}"
    host = urlsplit(settings.SITE_URL).hostname or ""
    return f"https://{host}" if _is_public(host) else ""


def _find_contact() -> str:
    return parseaddr(settings.DEFAULT_FROM_EMAIL)[1]


def _is_public(host: str) -> bool:
    try:
        validate_domain_name(host)
    except ValidationError:
        return False
    return not host.lower().endswith(LOCAL_DOMAINS)


@lru_cache
def _sign(folder: Path, service: str, contact: str, hour: int) -> str:
    """One token an hour for each service."""
    claims = {"aud": service, "sub": contact, "exp": (hour + 12) * HOUR}
    return str(_load_key(folder).sign(claims)["Authorization"])


def _load_key(folder: Path) -> Vapid:
    path = folder / "push-key"
    if not path.exists():
        made = Vapid()
        made.generate_keys()
        # Linked into place whole, with mode 600, so that processes agree on one key.
        with tempfile.NamedTemporaryFile(dir=folder) as draft, suppress(FileExistsError):
            draft.write(made.private_pem())
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    key = Vapid.from_pem(path.read_bytes())
    key.conf["no-strict"] = True  # Otherwise py_vapid refuses a contact whose host has no dot.
    return key
