"""Copying tables inside the database, with other players and at other times."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import islice
from random import choices

from django.db import connection, transaction
from django.db.models import AutoField, DateTimeField, Model

from accounts.models import User
from games.notices.models import Notice
from games.tables.models import CODE_LETTERS, Input, LogEntry, Occupancy, Snapshot, Table
from league.standings.models import LedgerRow
from league.transfer.backup.rows import AnyField, get_columns

OUTLINE: tuple[type[Model], ...] = (Table, Snapshot, Occupancy, LedgerRow)
WHOLE: tuple[type[Model], ...] = (*OUTLINE, Input, LogEntry, Notice)
ROWS_AT_ONCE = 1000
EARLIER = {
    "postgresql": "{0} - copy.age * interval '1 second'",
    # SQLite's own arithmetic drops the microseconds.
    "sqlite": "datetime({0}, -copy.age || ' seconds') || substr({0}, 20)",
}


def _quick_code() -> str:
    """The site's own, unguessable ones would take seconds."""
    return "".join(choices(CODE_LETTERS, k=16))


@dataclass(frozen=True)
class Copy:
    original: str
    # By the id of each of the original's players, the id of the member who takes their place.
    players: Mapping[int, int]
    age: timedelta = timedelta()
    id: str = field(default_factory=_quick_code)


def players_of(table_id: str) -> list[int]:
    """By seat."""
    occupancies = Occupancy.objects.filter(table=table_id).order_by("seat", "pk")
    return [*occupancies.values_list("user", flat=True)]


@transaction.atomic
def make(copies: Sequence[Copy], models: Sequence[type[Model]] = WHOLE) -> list[str]:
    _temporary(
        "copy (nth integer PRIMARY KEY, id varchar(16), original varchar(16), age integer)",
        [(n, c.id, c.original, int(c.age.total_seconds())) for n, c in enumerate(copies)],
    )
    _temporary(
        "stand_in (nth integer, was bigint, member bigint, PRIMARY KEY (nth, was))",
        [(nth, *pair) for nth, copy in enumerate(copies) for pair in copy.players.items()],
    )
    with connection.cursor() as cursor:
        for model in models:
            cursor.execute(_insertion(model))
        cursor.execute("DROP TABLE copy")
        cursor.execute("DROP TABLE stand_in")
    return [copy.id for copy in copies]


def _temporary(definition: str, rows: Sequence[tuple[int | str, ...]]) -> None:
    name, waiting = definition.split()[0], iter(rows)
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE TEMPORARY TABLE {definition}")
        while batch := [*islice(waiting, ROWS_AT_ONCE)]:
            # Our own numbers and codes, which as parameters would take longer than the copying.
            cursor.execute(f"INSERT INTO {name} VALUES {', '.join(map(repr, batch))}")
        cursor.execute(f"ANALYZE {name}")


def _insertion(model: type[Model]) -> str:
    """It reads the model, so a new column is copied with no change here."""
    name, key = model._meta.db_table, model._meta.pk.column
    values = {
        f'"{column}"': _value(each)
        for column, each in get_columns(model).items()
        if not isinstance(each, AutoField)
    }
    # In this order of joining, SQLite has no need to sort.
    return f"""
        INSERT INTO {name} ({", ".join(values)})
        SELECT {", ".join(values.values())} FROM copy CROSS JOIN {name} AS source
        WHERE source.{"id" if model is Table else "table_id"} = copy.original
        ORDER BY copy.nth{f", source.{key}" if isinstance(model._meta.pk, AutoField) else ""}
    """


def _value(column: AnyField) -> str:
    same = f'source."{column.column}"'
    if column.name == "table" or (column.model is Table and column.primary_key):
        return "copy.id"
    if column.related_model is User:
        return f"(SELECT member FROM stand_in WHERE nth = copy.nth AND was = {same})"
    if isinstance(column, DateTimeField):
        return EARLIER[connection.vendor].format(same)
    return same
