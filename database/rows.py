"""Writing rows with SQL that is made once. Neither calls a model's own `save`."""

from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Model

# Well within either database's limit on the parameters of one statement.
ROWS_AT_ONCE = 50


def insert(rows: Sequence[Model], unless_there: bool = False) -> None:
    """Gives each row its id. `unless_there` passes over duplicates instead, and gives no ids."""
    if not rows:
        return
    connection: Any = connections[DEFAULT_DB_ALIAS]
    whole = nullcontext() if connection.in_atomic_block else transaction.atomic()
    with whole, connection.repeating_cursor() as cursor:
        for start in range(0, len(rows), ROWS_AT_ONCE):
            batch = rows[start : start + ROWS_AT_ONCE]
            sql, fields = _insertion(type(batch[0]), len(batch), unless_there)
            cursor.execute(sql, _values(batch, fields, connection))
            if not unless_there:
                # Ids rise in the order of the rows, but may come back in any.
                for row, (pk,) in zip(batch, sorted(cursor.fetchall()), strict=True):
                    row.pk, row._state.adding, row._state.db = pk, False, DEFAULT_DB_ALIAS


def update(row: Model, *names: str) -> None:
    """Stores the named fields or, with no names, all of them."""
    connection: Any = connections[DEFAULT_DB_ALIAS]
    sql, fields = _change(type(row), names)
    with connection.repeating_cursor() as cursor:
        cursor.execute(sql, _values([row], fields, connection))


def _values(rows: Iterable[Model], fields: Sequence[Any], connection: Any) -> list[Any]:
    return [
        field.get_db_prep_save(getattr(row, field.attname), connection)
        for row in rows
        for field in fields
    ]


@cache
def _insertion(model: type[Model], count: int, unless_there: bool) -> tuple[str, list[Any]]:
    meta, fields = model._meta, _all_but_the_key(model)
    columns = ", ".join(f'"{field.column}"' for field in fields)
    values = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * count)
    ending = "ON CONFLICT DO NOTHING" if unless_there else f'RETURNING "{meta.pk.column}"'
    return f'INSERT INTO "{meta.db_table}" ({columns}) VALUES {values} {ending}', fields


@cache
def _change(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    meta = model._meta
    fields: list[Any] = [meta.get_field(name) for name in names] or _all_but_the_key(model)
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    sql = f'UPDATE "{meta.db_table}" SET {columns} WHERE "{meta.pk.column}" = %s'
    return sql, [*fields, meta.pk]


def _all_but_the_key(model: type[Model]) -> list[Any]:
    return [field for field in model._meta.fields if not field.primary_key]
