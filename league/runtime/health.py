"""Checks that the web server answers, and that the database can be used."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import httpx
from django.conf import settings
from django.core import checks
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

TIMEOUT_SECONDS = 5
# The first version with RETURNING. Django itself accepts older ones.
MIN_SQLITE_VERSION = (3, 35)


def is_answering(url: str) -> bool:
    # The address that the site listens on may not be in ALLOWED_HOSTS, but SITE_URL's host is.
    headers = {"Host": urlsplit(settings.SITE_URL).netloc, "Connection": "close"}
    try:
        return _get_client().get(url, headers=headers).is_success
    except httpx.HTTPError:
        return False


@cache
def _get_client() -> httpx.Client:
    # Ignores HTTP_PROXY, since an outgoing proxy could not reach this machine.
    return httpx.Client(trust_env=False, timeout=TIMEOUT_SECONDS)


@contextmanager
def name_service_on_error(service: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # A driver may raise anything at an option that it does not know.
        raise ImproperlyConfigured(f"{service} cannot be used: {get_first_line(error)}") from None


def get_first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__


def check_sqlite_version(**_kwargs: Any) -> list[checks.CheckMessage]:
    if connection.vendor != "sqlite" or connection.get_database_version() >= MIN_SQLITE_VERSION:
        return []
    wanted = ".".join(map(str, MIN_SQLITE_VERSION))
    found = ".".join(map(str, connection.get_database_version()))
    return [
        checks.Error(
            f"Bluffhouse needs SQLite {wanted} or later, and Python has {found}.",
            hint="Upgrade SQLite, or set DATABASE_URL to PostgreSQL.",
            id="league.E001",
        )
    ]


def require_database() -> None:
    file = f", {connection.settings_dict['NAME']}," if connection.vendor == "sqlite" else ""
    with name_service_on_error(f"The database of DATABASE_URL{file}"):
        connection.close()
        connection.introspection.table_names()


def require_migrations() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise ImproperlyConfigured(
            "The database is not set up for this version. Run `bluffhouse migrate` first."
        )
