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
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode
from py_vapid import Vapid

HOUR = 3600


def public_key() -> str:
    point = _key(settings.DATA_FOLDER).public_key
    return urlsafe_base64_encode(point.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def authorization(endpoint: str) -> str:
    hour = int(timezone.now().timestamp()) // HOUR
    return _signed(settings.DATA_FOLDER, f"https://{urlsplit(endpoint).netloc}", hour)


@lru_cache
def _signed(folder: Path, service: str, hour: int) -> str:
    """One token an hour for each service."""
    contact = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    claims = {"aud": service, "sub": f"mailto:{contact}", "exp": (hour + 12) * HOUR}
    return str(_key(folder).sign(claims)["Authorization"])


def _key(folder: Path) -> Vapid:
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
    key.conf["no-strict"] = True  # Or it refuses a contact at a host with no dot in its name.
    return key
