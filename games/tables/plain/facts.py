"""A view's fields, each with its title and with what its type says that it stands for."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Annotated, Any, Self, Union, get_args, get_origin

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from pydantic import BaseModel

from games.engine.values import Meaning


@dataclass(frozen=True)
class Shape:
    """A type, without its `Annotated` and its `| None`."""

    type: Any = None
    meanings: frozenset[Meaning] = frozenset()

    @classmethod
    def from_type(cls, annotation: Any, notes: Iterable[object] = ()) -> Self:
        origin, parts = get_origin(annotation), get_args(annotation)
        if origin is Annotated:
            return cls.from_type(parts[0], (*notes, *parts[1:]))
        present = [part for part in parts if part is not NoneType]
        if origin in (Union, UnionType) and len(present) == 1:
            return cls.from_type(present[0], notes)
        return cls(annotation, frozenset(note for note in notes if isinstance(note, Meaning)))

    def get_part(self, index: int) -> "Shape":
        """The shape of a sequence's item. A mapping's key is at 0, and its value at 1."""
        parts = [part for part in get_args(self.type) if part is not ...]
        return Shape.from_type(parts[min(index, len(parts) - 1)]) if parts else Shape()


@dataclass(frozen=True)
class Fact:
    name: str
    title: str
    value: Any
    shape: Shape

    def means(self, meaning: Meaning) -> bool:
        return meaning in self.shape.meanings


def list_facts(value: BaseModel) -> list[Fact]:
    """The fields with something to show. A move's `type` is left out: its title says as much."""
    facts = []
    for name, field in type(value).model_fields.items():
        notes = [*field.metadata, *([Meaning.SEAT] if name == "seat" else [])]
        shape, held = Shape.from_type(field.annotation, notes), getattr(value, name)
        is_tag = name == "type" and get_args(shape.type) == (held,)
        if not (field.exclude or is_empty(held) or (is_tag and len(type(value).model_fields) > 1)):
            title = _(field.title) if field.title else make_title(field.alias or name)
            facts.append(Fact(name, title, held, shape))
    return facts


def make_title(name: str) -> str:
    """`cards_left` as "Cards left"."""
    return _(capfirst(re.sub(r"(?<=\w)[-_](?=[^\W\d])", " ", name)))


def is_empty(value: Any) -> bool:
    if isinstance(value, tuple | list):
        return all(item is None for item in value)
    return value is None or (isinstance(value, str | dict | set | frozenset) and not value)
