"""Which control suits a field, by its JSON Schema."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil, floor
from typing import Any

from django.utils.translation import gettext as _

from games.engine.cards import DECK
from games.engine.values import Json
from games.tables.plain.controls import (
    Control,
    Nested,
    Number,
    Option,
    Pick,
    Places,
    Several,
    Switch,
    Text,
    token,
)
from games.tables.plain.facts import title_of

MAX_BUTTONS = 24
MAX_PLACES = 8


@dataclass(frozen=True)
class Chooser:
    definitions: Json
    names: Sequence[str]
    """The players', by seat."""

    def resolved(self, schema: Json) -> Json:
        """Without its reference and its null, which leaves `nullable` in its place."""
        rest = {key: value for key, value in schema.items() if key not in ("$ref", "anyOf")}
        if "$ref" in schema:
            return self.resolved(self.definitions[schema["$ref"].rpartition("/")[2]] | rest)
        kinds = [self.resolved(kind) for kind in schema.get("anyOf", ())]
        present = [kind for kind in kinds if kind.get("type") != "null"]
        if len(present) < len(kinds):
            rest["nullable"] = True
        if len(present) == 1:
            return present[0] | rest
        if present and all("enum" in kind for kind in present):
            rest["enum"] = [value for kind in present for value in kind["enum"]]
        return rest | ({"enum": [rest["const"]]} if "const" in rest else {})

    def control(self, schema: Json) -> Control:
        kind = schema.get("type")
        if "enum" in schema:
            are_cards = is_of_cards(schema)
            return Pick([_option(each, are_cards) for each in schema["enum"] if each is not None])
        if kind == "boolean":
            return _yes_or_no() if schema.get("nullable") else Switch()
        if kind in ("integer", "number"):
            return self._number(schema)
        if kind == "array":
            return self._list(schema)
        return Text() if kind == "string" else Nested()

    def _number(self, schema: Json) -> Pick | Number:
        least, most = schema.get("minimum"), schema.get("maximum")
        if schema["type"] == "number":
            return Number(False, least, most)
        if "exclusiveMinimum" in schema:
            least = floor(schema["exclusiveMinimum"]) + 1
        if "exclusiveMaximum" in schema:
            most = ceil(schema["exclusiveMaximum"]) - 1
        if schema.get("x-seat"):
            return Pick([Option(seat, name) for seat, name in enumerate(self.names)])
        if least is None or most is None or most - least >= MAX_BUTTONS:
            return Number(True, least, most)
        numbers = range(ceil(least), floor(most) + 1)
        return Pick([_option(n) for n in numbers if n % schema.get("multipleOf", 1) == 0])

    def _list(self, schema: Json) -> Control:
        kinds = [
            self.resolved(kind) for kind in schema.get("prefixItems", [schema.get("items", {})])
        ]
        if not kinds or any(kind.get("nullable") or kind.get("type") == "array" for kind in kinds):
            return Nested()
        items = [_yes_or_no() if item == Switch() else item for item in map(self.control, kinds)]
        picks = [item for item in items if isinstance(item, Pick)]
        is_a_set, most = schema.get("uniqueItems", False), schema.get("maxItems", MAX_PLACES + 1)
        if picks == items and not is_a_set and most <= MAX_PLACES:
            return Places(picks if "prefixItems" in schema else picks * most)
        if isinstance(items[0], Pick | Number | Text) and items.count(items[0]) == len(items):
            return Several(items[0], is_a_set)
        return Nested()


def narrowed(control: Control, legal: Sequence[Any]) -> Control:
    """With only the values that some legal move has. The whole control reads what this sends."""
    present = [value for value in legal if value is not None]
    match control:
        case Pick():
            return _among(control, present)
        case Number() | Text() if len(values := {*present}) <= MAX_BUTTONS:
            return Pick([Option(value, token(value)) for value in sorted(values)])
        case Places():
            items = [item for value in present for item in value]
            return Places([_among(pick, items) for pick in control.picks])
        case Several(item=Pick() as pick):
            return replace(control, item=_among(pick, [item for each in present for item in each]))
    return control


def is_of_cards(schema: Any) -> bool:
    """Whether it is, or holds anywhere, a choice among cards."""
    if isinstance(schema, list):
        return any(map(is_of_cards, schema))
    if not isinstance(schema, dict):
        return False
    if isinstance(choices := schema.get("enum"), list):
        return all(choice in DECK for choice in choices)
    return is_of_cards([*schema.values()])


def _among(pick: Pick, values: Sequence[Any]) -> Pick:
    kept = (option for option in pick.options if option.value in values)
    return Pick(sorted(kept, key=lambda option: values.index(option.value)))


def _option(value: Any, is_card: bool = False) -> Option:
    is_word = isinstance(value, str) and not is_card
    return Option(value, title_of(value) if is_word else token(value), is_card)


def _yes_or_no() -> Pick:
    return Pick([Option(True, _("Yes")), Option(False, _("No"))])
