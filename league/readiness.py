"""Whether the services behind the site can be used. One that cannot is named in one line."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core import checks
from django.core.cache import cache
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

# The first with RETURNING. Django itself accepts older ones.
MIN_SQLITE_VERSION = (3, 35)


@contextmanager
def _using(service: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # A driver may raise anything at an option that it does not know.
        raise ImproperlyConfigured(f"{service} cannot be used: {first_line(error)}") from None


def first_line(error: Exception) -> str:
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
    with _using(f"The database of DATABASE_URL{file}"):
        connection.close()
        connection.introspection.table_names()


def require_migrations() -> None:
    from django.db.migrations.executor import MigrationExecutor

    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise ImproperlyConfigured(
            "The database is not set up for this version. Run `bluffhouse migrate` first."
        )


def require_redis() -> None:
    from league.celery import app

    # The cache and Celery each read the URL in their own way.
    with _using("The Redis of REDIS_URL"), app.connection_for_write() as broker:
        cache.get("readiness")
        broker.ensure_connection(max_retries=0)
