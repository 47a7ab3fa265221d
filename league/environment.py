"""Settings read from the environment. A wrong one is refused in a line that names it."""

import os
import re
import secrets
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

SQLITE = "django.db.backends.sqlite3"
POSTGRESQL = "django.db.backends.postgresql"


@contextmanager
def _read_variable(name: str, wanted: str) -> Iterator[str]:
    # The value is left out of the message, since a URL may hold a password.
    try:
        with warnings.catch_warnings(action="ignore"):
            yield os.environ.get(name, "").strip()
    except (ImproperlyConfigured, KeyError, OSError, ValueError):
        raise ImproperlyConfigured(f"{name} must be {wanted}.") from None


def read_whole_number(name: str, default: int, least: int = 0) -> int:
    with _read_variable(name, f"a whole number, {least} or more") as text:
        number = int(text or default)
        if number < least:
            raise ValueError
        return number


def read_switch(name: str) -> bool:
    with _read_variable(name, "true or false") as text:
        return {"true": True, "1": True, "false": False, "0": False, "": False}[text.lower()]


def read_url(name: str, *schemes: str) -> str:
    with _read_variable(
        name, f"a URL that starts with {' or '.join(f'{s}://' for s in schemes)}"
    ) as url:
        parts = urlsplit(url)
        if url and (parts.scheme not in schemes or not parts.hostname or parts.port == 0):
            raise ValueError
        return url


def read_hosts(name: str) -> list[str]:
    with _read_variable(name, "a list of hosts, as in a.example.org,*.example.net:8443") as text:
        found = text.lower().replace(",", " ").split()
        if not all(re.fullmatch(r"(\*\.)?[a-z0-9][a-z0-9.-]*(:[0-9]+)?", host) for host in found):
            raise ValueError
        return found


def read_client_keys(provider: str) -> dict[str, str]:
    """What the operator got from Discord or Google. Empty if they have set neither key."""
    names = f"{provider}_CLIENT_ID", f"{provider}_CLIENT_SECRET"
    client_id, secret = (os.environ.get(name, "").strip() for name in names)
    if bool(client_id) != bool(secret):
        raise ImproperlyConfigured(f"{' and '.join(names)} must be set together.")
    return {"client_id": client_id, "secret": secret} if secret else {}


def read_site_url() -> str:
    url = read_url("SITE_URL", "http", "https").lower().rstrip("/") or "http://127.0.0.1:8000"
    if not url.endswith(f"://{urlsplit(url).netloc}"):
        raise ImproperlyConfigured("SITE_URL must have no path, as in https://cards.example.org.")
    if not split_domain_port(urlsplit(url).netloc)[0]:  # Django would refuse every request.
        raise ImproperlyConfigured("SITE_URL must have a host of ASCII letters, digits, . and -.")
    return url


def read_data_folder() -> Path:
    with _read_variable("BLUFFHOUSE_DATA", "a folder that Bluffhouse may write to") as text:
        folder = Path(text or platformdirs.user_data_dir("bluffhouse")).expanduser().resolve()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not os.access(folder, os.W_OK):
            raise OSError
        return folder


def read_secret_key(folder: Path) -> str:
    if given := os.environ.get("SECRET_KEY"):
        return given
    with _read_variable(
        "BLUFFHOUSE_DATA", "a folder whose secret-key file is readable and not empty"
    ):
        path = folder / "secret-key"
        if not path.exists():
            # Linked into place whole, so that processes starting together agree on one key.
            with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.fsync(draft.fileno())
                os.link(draft.name, path)
        if not (key := path.read_text().strip()):
            raise ValueError
        return key


def read_database(folder: Path) -> dict[str, Any]:
    with _read_variable(
        "DATABASE_URL", "a postgres:// or sqlite:/// URL that names a database"
    ) as url:
        config = {"ENGINE": SQLITE, "NAME": "bluffhouse.sqlite3"}
        found: dict[str, Any] = environ.Env.db_url_config(url) if url else config
        if found["NAME"] in ("", ":memory:"):
            raise ValueError
        options = {
            SQLITE: {
                # SQLite ignores row locks, so a writer takes the whole database as it begins.
                "transaction_mode": "IMMEDIATE",
                "timeout": 60,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
            POSTGRESQL: {
                "prepare_threshold": 2,
                "connect_timeout": 5,
                # A server that has dropped off the network is given up after about 15 s.
                "keepalives_idle": 5,
                "keepalives_interval": 2,
                "keepalives_count": 5,
                "tcp_user_timeout": 15_000,
            },
        }[found["ENGINE"]]
    if found["ENGINE"] == SQLITE:
        found["NAME"] = str(folder / found["NAME"])
    return found | {
        "OPTIONS": options | found.get("OPTIONS", {}),
        "CONN_MAX_AGE": 600,
        "CONN_HEALTH_CHECKS": True,
    }


def read_mail() -> dict[str, Any]:
    """Django's EMAIL_ settings for EMAIL_URL; empty without one."""
    url = read_url("EMAIL_URL", "smtp", "smtp+tls", "smtp+ssl")
    return dict(environ.Env.email_url_config(url)) if url else {}
