"""Queries that are turned into SQL once. Django takes longer to write one than to run it."""

from collections.abc import Callable
from functools import cache, wraps
from inspect import signature
from typing import Any, TypeVar, TypeVarTuple

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.query import (  # type: ignore[attr-defined]
    ModelIterable,
    QuerySet,
    get_related_populators,
)

Row = TypeVar("Row")
Arguments = TypeVarTuple("Arguments")


def compiled(
    build: Callable[[*Arguments], QuerySet[Any, Row]],
) -> Callable[[*Arguments], list[Row]]:
    """Turns a function that builds a queryset into one that fetches its rows.

    `build` is called once, with stand-ins, so it may only hand its arguments on to filters. They
    are strings or whole numbers. The rows are models, or the tuples of a `values_list`.
    """

    @wraps(build)
    def fetch(*arguments: *Arguments) -> list[Row]:
        return plan_of(build).fetch(arguments)

    return fetch


class Argument(models.Expression):
    """Stands among a statement's parameters until the value is known."""

    def __init__(self, position: int) -> None:
        super().__init__(models.Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class Plan:
    """All that Django works out about a queryset before it reads the first row."""

    def __init__(self, queryset: Any) -> None:
        if queryset._prefetch_related_lookups:
            raise TypeError("A compiled query is one statement, so it cannot prefetch.")
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = compiler.as_sql()
        columns = [column for column, _sql, _alias in compiler.select]
        self.converters = compiler.get_converters(columns)
        self.model = queryset.model if queryset._iterable_class is ModelIterable else None
        if self.model:
            own = compiler.klass_info["select_fields"]
            self.own = slice(own[0], own[-1] + 1)
            self.names = [column.target.attname for column in columns[self.own]]
            self.related = get_related_populators(
                compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS
            )
            self.annotations = compiler.annotation_col_map

    def fetch(self, arguments: tuple[Any, ...]) -> list[Any]:
        connection: Any = connections[DEFAULT_DB_ALIAS]
        values = [arguments[p.position] if isinstance(p, Argument) else p for p in self.parameters]
        rows = [[*row] for row in connection.run_again(self.sql, values)]
        for row in rows:
            for index, (converters, column) in self.converters.items():
                for convert in converters:
                    row[index] = convert(row[index], column, connection)
        return [self._instance(row) if self.model else tuple(row) for row in rows]

    def _instance(self, row: list[Any]) -> Any:
        assert self.model is not None
        instance = self.model.from_db(DEFAULT_DB_ALIAS, self.names, row[self.own])
        for related in self.related:
            related.populate(row, instance)
        for name, index in self.annotations.items():
            setattr(instance, name, row[index])
        return instance


@cache
def plan_of(build: Callable[..., QuerySet[Any, Any]]) -> Plan:
    return Plan(build(*map(Argument, range(len(signature(build).parameters)))))
