"""A form for each type of move."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from typing import Any, get_args

from django.http import QueryDict
from django.utils.translation import gettext
from pydantic import ValidationError

from games.engine.malformed import explain_errors, is_too_deep
from games.engine.phrases import phrase
from games.engine.ruleset import IllegalMove
from games.engine.values import Json, Value
from games.tables.plain.choosing import Chooser, is_of_cards, narrowed
from games.tables.plain.controls import Nested
from games.tables.plain.entries import Entry
from games.tables.plain.facts import title_of
from games.tables.sight import VisibleTable

DRAWS_FOR_AN_EXAMPLE = 10


@dataclass(frozen=True)
class MoveForm:
    move_type: type[Value]
    tag: Any
    entries: Sequence[Entry]

    @property
    def id(self) -> str:
        return f"move-{self.tag}"

    @property
    def title(self) -> str:
        return title_of(str(self.tag))

    @property
    def about(self) -> str:
        return gettext(about) if (about := _schema(self.move_type).get("description")) else ""

    def read(self, sent: QueryDict) -> Json:
        move = {"type": self.tag}
        for entry in self.entries:
            move |= entry.read(sent)
        if is_too_deep(move):
            raise IllegalMove(phrase("That move is nested too deeply."))
        try:
            self.move_type.model_validate(move)
        except ValidationError as error:
            titles: dict[object, str] = {entry.key: entry.title for entry in self.entries}
            faults = explain_errors(
                {**fault, "loc": [titles.get(step, step) for step in fault["loc"][:1]]}
                for fault in error.errors()
            )
            raise IllegalMove(phrase("{faults}", faults=faults)) from error
        return move


def forms_of(move_types: Sequence[type[Value]], names: Sequence[str] = ()) -> Iterator[MoveForm]:
    for move_type in move_types:
        schema = _schema(move_type)
        chooser = Chooser(schema.get("$defs", {}), names)
        for tag in get_args(move_type.model_fields["type"].annotation):
            tag = getattr(tag, "value", tag)
            entries = [
                Entry.of(f"{tag}-{key}", key, field, schema["properties"][key], chooser)
                for name, field in move_type.model_fields.items()
                if (key := field.alias or name) != "type" and key in schema["properties"]
            ]
            yield MoveForm(move_type, tag, entries)


def every_form(sight: VisibleTable) -> Iterator[MoveForm]:
    return forms_of(sight.table.ruleset.move_types, [player.name for player in sight.players])


def on_offer(sight: VisibleTable, typed: QueryDict) -> Iterator[MoveForm]:
    """The forms that the viewer can use now. One that was refused is as they left it."""
    if not (sight.is_still_in and sight.table.status == "running"):
        return
    legal = sight.table.ruleset.legal_moves(sight.view)
    listed = [move.as_json() for move in legal or ()]
    for form in every_form(sight):
        moves = [move for move in listed if move["type"] == form.tag]
        if moves or legal is None:
            sent = typed if typed.get("form") == form.id else None
            entries = [_fitted(entry, form, moves, sight).showing(sent) for entry in form.entries]
            yield replace(form, entries=entries)


@cache
def plays_cards(*move_types: type[Value]) -> bool:
    return any(is_of_cards(_schema(move_type)) for move_type in move_types)


def _fitted(entry: Entry, form: MoveForm, legal: Sequence[Json], sight: VisibleTable) -> Entry:
    if isinstance(entry.control, Nested):
        random, ruleset = Random(0), sight.table.ruleset
        drawn = (ruleset.random_move(sight.view, random) for _n in range(DRAWS_FOR_AN_EXAMPLE))
        like = (move.as_json()[entry.key] for move in drawn if isinstance(move, form.move_type))
        return replace(
            entry, example=min(filter(None, like), key=lambda v: len(str(v)), default=None)
        )
    if not legal:
        return entry
    values = [move.get(entry.key) for move in legal]
    is_nullable = entry.is_nullable and None in values
    return replace(entry, control=narrowed(entry.control, values), is_nullable=is_nullable)


@cache
def _schema(move_type: type[Value]) -> Json:
    schema = move_type.model_json_schema()
    # A move that can hold another of its kind is only a reference to its own definition.
    own: Json = schema["$defs"][schema["$ref"].rpartition("/")[2]] if "$ref" in schema else {}
    return schema | own
