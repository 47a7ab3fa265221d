"""The database's tables after any set of migrations, and their rows as lines of JSON."""

import json
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from types import SimpleNamespace
from typing import Any

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Field, JSONField, Model, TextField
from django.db.models.functions import Cast

AnyField = Field[Any, Any]
BATCH = 500

Migration = tuple[str, str]
"""An app's label and a migration's name."""


def list_applied() -> list[Migration]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def find_unknown(migrations: Iterable[Migration]) -> str:
    """The first that this version does not have, if any."""
    known = MigrationLoader(None).graph.nodes
    return next((".".join(each) for each in migrations if each not in known), "")


def get_models_at(migrations: Collection[Migration]) -> dict[str, type[Model]]:
    """By table name, many-to-many tables included."""
    apps = MigrationLoader(None).project_state([*migrations]).apps
    return {
        model._meta.db_table: model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


def get_columns(model: type[Model]) -> dict[str, AnyField]:
    return {
        str(field.column): field
        for field in model._meta.get_fields(include_parents=False)
        if isinstance(field, Field) and not (field.many_to_many or field.generated)
    }


def dump_rows(model: type[Model]) -> Iterator[bytes]:
    fields = get_columns(model).values()
    # JSON travels as text, since Python has one None for both its null and SQL's.
    wanted = [
        Cast(field.attname, TextField()) if isinstance(field, JSONField) else field.attname
        for field in fields
    ]
    for row in model._base_manager.order_by("pk").values_list(*wanted).iterator(chunk_size=BATCH):
        cells = [_to_json(field, value) for field, value in zip(fields, row, strict=True)]
        yield json.dumps(cells, separators=(",", ":")).encode() + b"\n"


def load_rows(model: type[Model], columns: list[str], lines: Iterable[bytes]) -> None:
    """In plain SQL, so that no default, `save` or signal can alter a row."""
    known, quote = get_columns(model), connection.ops.quote_name
    fields = [known[column] for column in columns]
    names, marks = ", ".join(map(quote, columns)), ", ".join(["%s"] * len(columns))
    rows = (
        [_to_database(field, cell) for field, cell in zip(fields, json.loads(line), strict=True)]
        for line in lines
    )
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({marks})"
    with connection.cursor() as cursor:
        while batch := [*islice(rows, BATCH)]:
            cursor.executemany(insert, batch)


def _to_json(field: AnyField, value: object) -> object:
    if value is None or isinstance(value, str | int | float):
        return value
    # The field's own text keeps the microseconds that Django's JSON encoder cuts.
    holder: Any = SimpleNamespace(**{field.attname: value})
    return field.value_to_string(holder)


def _to_database(field: AnyField, cell: object) -> Any:
    if cell is None or isinstance(field, JSONField):
        return cell
    return field.get_db_prep_save(field.to_python(cell), connection)
