"""Running the few statements that are written as SQL, because every move or poll makes them."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any, TypeVar

import psycopg
from django.db import connection
from django.db.models import Model

Row = TypeVar("Row", bound=Model)


def run_sql(sql: str, *values: Any) -> list[tuple[Any, ...]]:
    with _prepare_statements(), connection.cursor() as cursor:
        cursor.execute(sql, values)
        return [*cursor.fetchall()] if sql.startswith("SELECT") else []


def fetch_models(model: type[Row], sql: str, *values: Any) -> list[Row]:
    with _prepare_statements():
        return [*model._default_manager.raw(sql, values)]


def read_moment(value: datetime) -> datetime:
    """From `run_sql`. SQLite stores UTC, but names no zone."""
    return value if value.tzinfo else value.replace(tzinfo=UTC)


@contextmanager
def _prepare_statements() -> Iterator[None]:
    """Lets PostgreSQL keep their plans, which Django's usual cursor never does.

    Django's `server_side_binding` would do it for every query, but limits each to 65,535 values.
    """
    driver = connection.connection
    if not isinstance(driver, psycopg.Connection):
        yield
        return
    usual, driver.cursor_factory = driver.cursor_factory, psycopg.Cursor
    try:
        yield
    finally:
        driver.cursor_factory = usual
