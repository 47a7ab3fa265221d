"""Queries that are turned into SQL once. Django takes longer to write one than to run it."""

from collections.abc import Callable
from functools import cache, wraps
from inspect import signature
from typing import Any, TypeVar, TypeVarTuple

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.base import ModelState
from django.db.models.query import ModelIterable, QuerySet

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


class Shape:
    """Where in a row one model's columns lie, and those of the models selected with it."""

    def __init__(self, info: dict[str, Any], columns: list[Any]) -> None:
        self.model = info["model"]
        self.places = {columns[index].target.attname: index for index in info["select_fields"]}
        self.key = self.places[self.model._meta.pk.attname]
        self.related = [
            (Shape(each, columns), each["local_setter"], each["remote_setter"])
            for each in info.get("related_klass_infos", ())
        ]

    def instance(self, row: list[Any]) -> Any:
        """Made as unpickling makes one, since `Model.__init__` costs several times as much."""
        if row[self.key] is None:
            return None
        made, state = object.__new__(self.model), ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        vars(made).update({name: row[index] for name, index in self.places.items()}, _state=state)
        for shape, point_at, point_back in self.related:
            point_at(made, other := shape.instance(row))
            if other is not None:
                point_back(other, made)
        return made


class Plan:
    """All that Django works out about a queryset before it reads the first row."""

    def __init__(self, queryset: Any) -> None:
        if queryset._prefetch_related_lookups:
            raise TypeError("A compiled query is one statement, so it cannot prefetch.")
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = compiler.as_sql()
        columns = [column for column, _sql, _alias in compiler.select]
        self.converters = compiler.get_converters(columns)
        self.make: Callable[[list[Any]], Any] = tuple
        if queryset._iterable_class is ModelIterable:
            shape = Shape(compiler.klass_info, columns)
            shape.places |= compiler.annotation_col_map
            self.make = shape.instance

    def fetch(self, arguments: tuple[Any, ...]) -> list[Any]:
        connection: Any = connections[DEFAULT_DB_ALIAS]
        values = [arguments[p.position] if isinstance(p, Argument) else p for p in self.parameters]
        rows = [[*row] for row in connection.run_again(self.sql, values)]
        for row in rows:
            for index, (converters, column) in self.converters.items():
                for convert in converters:
                    row[index] = convert(row[index], column, connection)
        return [*map(self.make, rows)]


@cache
def plan_of(build: Callable[..., QuerySet[Any, Any]]) -> Plan:
    return Plan(build(*map(Argument, range(len(signature(build).parameters)))))
