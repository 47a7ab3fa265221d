"""The form field for each field of a move. It reads text as JSON, which the move's type judges."""

import csv
import json
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor
from typing import Any
from urllib.parse import quote

from django import forms
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from pydantic_core import from_json

from games.engine.cards import DECK
from games.engine.values import FREE_TEXT, Json
from games.tables.plain.facts import make_title
from games.tables.rendering.cards import name_card

MAX_BUTTONS = 24
MAX_MENUS = 8


@dataclass(frozen=True)
class Option:
    value: Any
    label: str
    is_card: bool = False

    def __str__(self) -> str:
        return name_card(self.value) if self.is_card else self.label


class Buttons(forms.RadioSelect):
    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        """An id made from the value stays with its button when the other options change."""
        option = super().create_option(name, value, *args, **kwargs)
        option["attrs"]["id"] = f"{name}-{quote(value)}" if value else name
        return option


class Ticks(Buttons, forms.CheckboxSelectMultiple):
    """Its value is the text in the box below the ticks, followed by whatever is ticked."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        return [data.get(f"{name}.typed", ""), *data.getlist(name)]

    def format_value(self, value: Any) -> Any:
        return value[1:] if value else []


class Menus(forms.SelectMultiple):
    """Several menus under one name. `MultiWidget` would give each a name of its own."""

    menus: Sequence[forms.Select] = ()

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        chosen, title = dict(enumerate(value or (), 1)), self.attrs["aria-label"]
        menus = (
            menu.render(name, chosen.get(n), {"id": f"{name}-{n}", "aria-label": f"{title} {n}"})
            for n, menu in enumerate(self.menus, 1)
        )
        return format_html_join("", "{}", zip(menus))


class JsonInput(forms.TextInput):
    """The template knows it by its name, and adds a hint."""


class OptionField(forms.TypedChoiceField):
    widget = Buttons

    def __init__(self, options: Sequence[Option]) -> None:
        self.options = {format_value(option.value): option for option in options}
        self.has_cards = any(option.is_card for option in options)
        super().__init__(
            choices=[*self.options.items()],
            coerce=lambda text: self.options[text].value,
            empty_value=None,
            error_messages={"invalid_choice": _("“%(value).40s” is not one of the choices")},
        )

    def to_python(self, value: Any) -> Any:
        """In a typed list, an option may go by its label."""
        by_label = {option.label.casefold(): text for text, option in self.options.items()}
        return (
            by_label.get(value.casefold(), value) if value and value not in self.options else value
        )


class MenusField(forms.Field):
    """A short list, with a menu for each item."""

    def __init__(self, items: Sequence[OptionField]) -> None:
        self.items, widget = items, Menus()
        widget.menus = [forms.Select(choices=[("", "–"), *item.options.items()]) for item in items]
        super().__init__(widget=widget)

    def to_python(self, value: Any) -> list[Any]:
        return [item.clean(text) for item, text in zip(self.items, value, strict=False) if text]


class ListField(forms.Field):
    """A list of any length. It is ticked or, for another order or for repeats, typed."""

    def __init__(self, item: forms.Field, is_a_set: bool) -> None:
        self.item, self.is_a_set = item, is_a_set
        super().__init__(widget=Ticks(choices=getattr(item, "choices", ())))

    def to_python(self, value: Any) -> list[Any]:
        written, *ticked = value
        if written.strip() and ticked:
            raise forms.ValidationError(_("tick them or type them, but not both"))
        try:
            typed = [text.strip() for text in next(csv.reader([written], skipinitialspace=True))]
        except csv.Error:
            raise forms.ValidationError(_("put them on one line, with commas between")) from None
        return [self.item.clean(text) for text in ticked or filter(None, typed)]


class JsonField(forms.Field):
    """Django's `JSONField` takes `[]` for a blank, and crashes on deep nesting."""

    widget = JsonInput({"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"})
    example = ""

    def clean(self, value: Any) -> Any:
        try:
            return from_json(value, allow_inf_nan=False) if value else super().clean(None)
        except ValueError as error:
            raise forms.ValidationError(_("that is not JSON (%s)") % error) from None


def build_field(schema: Json, definitions: Json, names: Sequence[str]) -> forms.Field:
    """`schema` is already resolved. `names` are the players', by seat."""
    kind = schema.get("type")
    if "enum" in schema:
        are_cards = has_cards(schema)
        values = [value for value in schema["enum"] if value is not None]
        return OptionField([_make_option(value, are_cards) for value in values])
    if kind == "boolean" and schema.get("nullable"):
        return OptionField([Option(True, _("Yes")), Option(False, _("No"))])
    if kind == "boolean":
        return forms.BooleanField(widget=forms.CheckboxInput({"value": "true"}))
    if kind == "integer" and schema.get("x-seat"):
        return OptionField([Option(seat, name) for seat, name in enumerate(names)])
    if kind in ("integer", "number"):
        return _build_number_field(schema)
    if kind == "string":
        widget = forms.TextInput({"dir": "auto", "autocomplete": "off"})
        return forms.CharField(strip=False, widget=widget)
    return _build_list_field(schema, definitions, names) if kind == "array" else JsonField()


def narrow_field(field: forms.Field, legal: Sequence[Any]) -> forms.Field:
    """Offers only the `legal` values. What it posts is read by the field that was not narrowed."""
    values = [value for value in legal if value is not None]
    items = [item for value in values if isinstance(value, list) for item in value]
    match field:
        case OptionField():
            return _keep_options(field, values)
        case forms.CharField() if FREE_TEXT in values:
            return field
        case forms.IntegerField() | forms.FloatField() | forms.CharField():
            if len({*values}) <= MAX_BUTTONS:
                return OptionField([Option(each, format_value(each)) for each in sorted({*values})])
        case MenusField():
            return MenusField([_keep_options(item, items) for item in field.items])
        case ListField(item=OptionField() as item):
            return ListField(_keep_options(item, items), field.is_a_set)
    return field


def format_initial(field: forms.Field, default: Any) -> Any:
    """A default as the field's widget holds it."""
    match field:
        case JsonField():
            return json.dumps(default, ensure_ascii=False)
        case MenusField():
            return [*map(format_value, default)]
        case ListField(item=OptionField()):
            return ["", *map(format_value, default)]
        case ListField():
            return [", ".join(map(format_value, default))]
    return default if isinstance(field, forms.BooleanField) else format_value(default)


def format_value(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def resolve_schema(schema: Json, definitions: Json) -> Json:
    """Follows `$ref`, and turns "this or null" into this, marked `nullable`."""
    rest = {key: value for key, value in schema.items() if key not in ("$ref", "anyOf")}
    if "$ref" in schema:
        return resolve_schema(definitions[schema["$ref"].rpartition("/")[2]] | rest, definitions)
    kinds = [resolve_schema(kind, definitions) for kind in schema.get("anyOf", ())]
    present = [kind for kind in kinds if kind.get("type") != "null"]
    if len(present) < len(kinds):
        rest["nullable"] = True
    if len(present) == 1:
        return present[0] | rest
    if present and all("enum" in kind for kind in present):
        rest["enum"] = [value for kind in present for value in kind["enum"]]
    return rest | ({"enum": [rest["const"]]} if "const" in rest else {})


def has_cards(schema: Any) -> bool:
    """Whether the schema is, or holds anywhere, a choice among cards."""
    if not isinstance(schema, dict):
        return isinstance(schema, list) and any(map(has_cards, schema))
    if isinstance(choices := schema.get("enum"), list):
        return all(choice in DECK for choice in choices)
    return has_cards([*schema.values()])


def _build_number_field(schema: Json) -> forms.Field:
    least, most, is_whole = (
        schema.get("minimum"),
        schema.get("maximum"),
        schema["type"] == "integer",
    )
    if is_whole and "exclusiveMinimum" in schema:
        least = floor(schema["exclusiveMinimum"]) + 1
    if is_whole and "exclusiveMaximum" in schema:
        most = ceil(schema["exclusiveMaximum"]) - 1
    if is_whole and least is not None and most is not None and most - least < MAX_BUTTONS:
        numbers, step = range(ceil(least), floor(most) + 1), schema.get("multipleOf", 1)
        return OptionField([_make_option(n) for n in numbers if n % step == 0])
    return (forms.IntegerField if is_whole else forms.FloatField)(
        widget=forms.NumberInput(
            {k: v for k, v in [("min", least), ("max", most)] if v is not None}
        )
    )


def _build_list_field(schema: Json, definitions: Json, names: Sequence[str]) -> forms.Field:
    parts = schema.get("prefixItems", [schema.get("items", {})])
    kinds = [resolve_schema(part, definitions) for part in parts]
    if not kinds or any(kind.get("nullable") or kind.get("type") == "array" for kind in kinds):
        return JsonField()
    # As nullable, a boolean is a choice of Yes and No, which a list needs, and not a checkbox.
    items = [build_field(kind | {"nullable": True}, definitions, names) for kind in kinds]
    menus = [item for item in items if isinstance(item, OptionField)]
    is_a_set, most = schema.get("uniqueItems", False), schema.get("maxItems", MAX_MENUS + 1)
    if menus == items and not is_a_set and most <= MAX_MENUS:
        return MenusField(menus if "prefixItems" in schema else menus * most)
    first, *rest = [(type(item), item.widget.attrs, getattr(item, "options", {})) for item in items]
    if isinstance(items[0], JsonField) or any(other != first for other in rest):
        return JsonField()
    return ListField(items[0], is_a_set)


def _keep_options(field: OptionField, values: Sequence[Any]) -> OptionField:
    kept = (option for option in field.options.values() if option.value in values)
    return OptionField(sorted(kept, key=lambda option: values.index(option.value)))


def _make_option(value: Any, is_card: bool = False) -> Option:
    is_word = isinstance(value, str) and not is_card
    return Option(value, make_title(value) if is_word else format_value(value), is_card)
