"""Writing rows with SQL that is made once. None of it calls a model's own `save`."""

from collections.abc import Sequence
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
    with nullcontext() if connection.in_atomic_block else transaction.atomic():
        for start in range(0, len(rows), ROWS_AT_ONCE):
            batch = rows[start : start + ROWS_AT_ONCE]
            sql, fields = _insertion(type(batch[0]), len(batch), unless_there)
            values = [
                field.get_db_prep_save(getattr(row, field.attname), connection)
                for row in batch
                for field in fields
            ]
            ids = connection.run_again(sql, values)
            if not unless_there:
                # Ids rise in the order of the rows, but may come back in any.
                for row, (pk,) in zip(batch, sorted(ids), strict=True):
                    row.pk, row._state.adding, row._state.db = pk, False, DEFAULT_DB_ALIAS


def update(row: Model, *names: str) -> None:
    """Stores the named fields or, with no names, all of them."""
    names = names or tuple(field.attname for field in _all_but_the_key(type(row)))
    change(type(row), row.pk, **{name: getattr(row, name) for name in names})


def change(model: type[Model], pk: object, /, **changes: object) -> None:
    connection: Any = connections[DEFAULT_DB_ALIAS]
    sql, fields = _change(model, tuple(changes))
    pairs = zip(fields, [*changes.values(), pk], strict=True)
    connection.run_again(sql, [field.get_db_prep_save(value, connection) for field, value in pairs])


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
    fields: list[Any] = [meta.get_field(name) for name in names]
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    sql = f'UPDATE "{meta.db_table}" SET {columns} WHERE "{meta.pk.column}" = %s'
    return sql, [*fields, meta.pk]


def _all_but_the_key(model: type[Model]) -> list[Any]:
    return [field for field in model._meta.fields if not field.primary_key]
