"""A form for each type of move, and one for a player's notes."""

from collections.abc import Iterator, Sequence
from functools import cache
from random import Random
from typing import Any, get_args

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from pydantic import ValidationError
from pydantic.fields import FieldInfo

from games.engine.malformed import explain_errors, is_too_deep
from games.engine.phrases import phrase
from games.engine.ruleset import AnyRuleset, IllegalMove
from games.engine.values import Json, Value
from games.tables.notes import read_notes
from games.tables.plain import fields
from games.tables.plain.facts import make_title
from games.tables.sight import VisibleTable

DRAWS_FOR_AN_EXAMPLE = 10


class MoveForm(forms.Form):
    """Bound only if `posted` names it. Given `legal` moves, it offers only their values."""

    use_required_attribute = False

    def __init__(
        self,
        move_type: type[Value],
        tag: Any,
        names: Sequence[str],
        posted: QueryDict,
        legal: Sequence[Json],
    ) -> None:
        self.move_type, self.tag, self.id = move_type, tag, f"move-{tag}"
        super().__init__(posted if posted.get("form") == self.id else None, auto_id="%s")
        schema = _get_schema(move_type)
        self.title = make_title(str(tag))
        self.about = _(schema["description"]) if schema.get("description") else ""
        self.move_keys: dict[str, str] = {}
        self.nullable: set[str] = set()
        self.optional: set[str] = set()
        for name, info in move_type.model_fields.items():
            if (key := info.alias or name) != "type" and key in schema["properties"]:
                self._add_field(key, info, names, [move.get(key) for move in legal])

    def read_move(self) -> Json:
        move = {"type": self.tag} if "type" in self.move_type.model_fields else {}
        for field in self:
            if field.errors:
                title, fault = str(field.label), str(field.errors[0]).rstrip(".")
                raise IllegalMove(phrase("{field}: {fault}.", field=title, fault=fault))
            key, value = self.move_keys[field.name], self.cleaned_data[field.name]
            is_blank = not any(field.data if isinstance(field.data, list) else [field.data])
            if is_blank and field.name in self.nullable:
                move[key] = None
            elif not is_blank or value is not None:  # Otherwise the move's default applies.
                move[key] = value
        if is_too_deep(move):
            raise IllegalMove(phrase("That move is nested too deeply."))
        try:
            self.move_type.model_validate(move)
        except ValidationError as error:
            titles: dict[object, Any] = {self.move_keys[each.name]: each.label for each in self}
            faults = explain_errors(
                {**fault, "loc": [titles.get(step, step) for step in fault["loc"][:1]]}
                for fault in error.errors()
            )
            raise IllegalMove(phrase("{faults}", faults=faults)) from error
        return move

    def fill_in(self, saved: Json, kinds: type[forms.Field] = forms.Field) -> None:
        """Shows what is saved in the fields of those `kinds`."""
        for name, field in self.fields.items():
            if isinstance(field, kinds) and self.move_keys[name] in saved:
                value = saved[self.move_keys[name]]
                field.initial = None if value is None else fields.format_initial(field, value)

    def _add_field(self, key: str, info: FieldInfo, names: Sequence[str], legal: list[Any]) -> None:
        whole = _get_schema(self.move_type)
        schema = fields.resolve_schema(whole["properties"][key], whole.get("$defs", {}))
        schema |= {"x-seat": True} if key == "seat" else {}
        field = fields.build_field(schema, whole.get("$defs", {}), names)
        is_nullable = schema.get("nullable") or None in schema.get("enum", ())
        if legal and not isinstance(field, fields.JsonField):
            field, is_nullable = fields.narrow_field(field, legal), is_nullable and None in legal
        # Not Django's `prefix`, under which a field "title" would hide `form.title` in a template.
        name = f"{self.tag}-{key}"
        self.fields[name], self.move_keys[name] = field, key
        field.label = _(info.title) if info.title else make_title(key)
        field.help_text = _(info.description) if info.description else ""
        field.error_messages["required"] = _("fill this in")
        if is_nullable:
            self.nullable.add(name)
        if is_nullable or not info.is_required():
            self.optional.add(name)
        # For these, a blank is an answer: no, no words, or an empty list.
        may_be_blank = forms.BooleanField | forms.CharField | fields.MenusField | fields.ListField
        field.required = not (name in self.optional or isinstance(field, may_be_blank))
        if schema.get("default") is not None:
            field.initial = fields.format_initial(field, schema["default"])
        if isinstance(field, fields.MenusField):
            field.widget.attrs["aria-label"] = field.label
        if isinstance(field, fields.OptionField):
            field.error_messages["required"] = _("choose one")
            if is_nullable:
                field.choices = [*field.options.items(), ("", fields.Option(None, _("None")))]
            elif len(field.options) == 1:
                [field.initial] = field.options


def build_forms(
    ruleset: AnyRuleset, names: Sequence[str], posted: QueryDict, legal: list[Json] | None = None
) -> Iterator[MoveForm]:
    """A form for each type of move or, given the `legal` moves, for each type among them."""
    for move_type in ruleset.move_types:
        for tag in get_args(move_type.model_fields["type"].annotation):
            tag = getattr(tag, "value", tag)
            moves = [move for move in legal or () if move["type"] == tag]
            if moves or legal is None:
                yield MoveForm(move_type, tag, names, posted, moves)


def build_offered_forms(sight: VisibleTable, posted: QueryDict) -> Iterator[MoveForm]:
    """The forms that the viewer can use now. One that was refused is as they left it."""
    if not (sight.is_still_in and sight.table.status == "running"):
        return
    ruleset, names = sight.table.ruleset, [player.name for player in sight.players]
    moves = ruleset.legal_moves(sight.view)
    legal = None if moves is None else [move.as_json() for move in moves]
    made = {move["type"]: move for move in sight.list_own_moves()}
    for form in build_forms(ruleset, names, posted, legal):
        # Or sending the form again would take back a choice that the player meant to keep.
        form.fill_in(made.get(form.tag, {}), fields.OptionField)
        for name, field in form.fields.items():
            if isinstance(field, fields.JsonField):
                example = _find_example(sight, form.move_type, form.move_keys[name])
                field.example = fields.format_initial(field, example) if example else ""
        yield form


def build_notes_form(sight: VisibleTable, posted: QueryDict) -> MoveForm | None:
    notes = read_notes(sight) if sight.is_seated else None
    if notes is None:
        return None
    form = MoveForm(type(notes), "own-notes", [each.name for each in sight.players], posted, ())
    form.fill_in(notes.as_json())
    return form


@cache
def plays_cards(*move_types: type[Value]) -> bool:
    return any(fields.has_cards(_get_schema(move_type)) for move_type in move_types)


def _find_example(sight: VisibleTable, move_type: type[Value], key: str) -> Any:
    """The shortest value that `key` has in a few random moves."""
    random, ruleset = Random(0), sight.table.ruleset
    drawn = (ruleset.random_move(sight.view, random) for _n in range(DRAWS_FOR_AN_EXAMPLE))
    values = (move.as_json()[key] for move in drawn if isinstance(move, move_type))
    return min(filter(None, values), key=lambda value: len(str(value)), default=None)


@cache
def _get_schema(move_type: type[Value]) -> Json:
    schema = move_type.model_json_schema()
    # The schema of a move that can hold another of its kind is only a `$ref` to its definition.
    return schema | fields.resolve_schema(schema, schema.get("$defs", {}))
