"""Running the few statements that are written as SQL, because every move or poll makes them."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import cache, partial
from typing import Any, TypeVar

import psycopg
from django.db import DEFAULT_DB_ALIAS, connection, connections, models
from django.db.backends.utils import CursorWrapper

Row = TypeVar("Row", bound=models.Model)
Converter = Callable[[Any], Any]


def run_sql(sql: str, *values: Any) -> list[tuple[Any, ...]]:
    with _open_cursor() as cursor:
        cursor.execute(sql, values)
        return [*cursor.fetchall()] if sql.startswith("SELECT") else []


def match_any(values: Iterable[object]) -> tuple[str, object]:
    """The condition to write after a column, and its one value, however many there are."""
    if connection.vendor == "sqlite":
        return "IN (SELECT value FROM json_each(%s))", json.dumps([*values])
    return "= ANY(%s)", [*values]


def fetch_models(model: type[Row], sql: str, *values: Any) -> list[Row]:
    """As `raw()`, which takes longer to work out its columns than to read them.

    Select all of the model's columns. Any others become attributes.
    """
    with _open_cursor() as cursor:
        cursor.execute(sql, values)
        columns, rows = [each[0] for each in cursor.description], cursor.fetchall()
    names, converters = _list_fields(model)
    found = []
    for row in rows:
        stored = dict(zip(columns, row, strict=True))
        for name, convert in converters:
            if stored[name] is not None:
                stored[name] = convert(stored[name])
        found.append(model.from_db(DEFAULT_DB_ALIAS, names, [*map(stored.pop, names)]))
        vars(found[-1]).update(stored)
    return found


def read_moment(value: datetime) -> datetime:
    """From `run_sql`. SQLite stores UTC, but names no zone."""
    return value if value.tzinfo else value.replace(tzinfo=UTC)


def _read_span(value: int | timedelta) -> timedelta:
    return timedelta(microseconds=value) if isinstance(value, int) else value


@cache
def _list_fields(model: type[models.Model]) -> tuple[list[str], list[tuple[str, Converter]]]:
    """Their names, and what reads those that a driver does not give as Django does."""
    fields = model._meta.concrete_fields
    converters: list[tuple[str, Converter]] = []
    for field in fields:
        if read := getattr(field, "from_db_value", None):
            converters.append(
                (field.attname, partial(read, expression=None, connection=connection))
            )
        elif isinstance(field, models.DateTimeField):
            converters.append((field.attname, read_moment))
        elif isinstance(field, models.DurationField):
            converters.append((field.attname, _read_span))
    return [field.attname for field in fields], converters


@contextmanager
def _open_cursor() -> Iterator[CursorWrapper]:
    """It lets PostgreSQL keep the statement's plan, which Django's usual cursor never does.

    Django's `server_side_binding` would do it for every query, but limits each to 65,535 values.
    """
    database = connections[DEFAULT_DB_ALIAS]
    driver = database.connection
    if not isinstance(driver, psycopg.Connection):
        with database.cursor() as cursor:
            yield cursor
        return
    usual, driver.cursor_factory = driver.cursor_factory, psycopg.Cursor
    try:
        with database.cursor() as cursor:
            yield cursor
    finally:
        driver.cursor_factory = usual
