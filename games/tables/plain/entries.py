"""One field of a move, in its form."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from django.http import QueryDict
from django.utils.translation import gettext
from pydantic.fields import FieldInfo

from games.engine.phrases import phrase
from games.engine.ruleset import IllegalMove
from games.engine.values import Json
from games.tables.plain.choosing import Chooser
from games.tables.plain.controls import (
    Control,
    Nested,
    Pick,
    Places,
    Several,
    Switch,
    Text,
    Unreadable,
    token,
)
from games.tables.plain.facts import title_of


@dataclass(frozen=True)
class Entry:
    name: str
    """In the form, where `phase` and others are taken."""
    key: str
    """In the move."""
    title: str
    hint: str
    control: Control
    is_nullable: bool
    has_default: bool
    default: Any
    example: Any = None
    entered: Sequence[str] = ("",)

    @classmethod
    def of(cls, name: str, key: str, field: FieldInfo, schema: Json, chooser: Chooser) -> Self:
        schema = chooser.resolved(schema) | ({"x-seat": True} if key == "seat" else {})
        return cls(
            name,
            key,
            gettext(field.title) if field.title else title_of(key),
            gettext(field.description) if field.description else "",
            chooser.control(schema),
            schema.get("nullable", False) or None in schema.get("enum", ()),
            not field.is_required(),
            schema.get("default"),
        )

    @property
    def template(self) -> str:
        return f"plain/controls/{self.control.template}.html"

    @property
    def is_needed(self) -> bool:
        return not (self.is_nullable or self.has_default)

    @property
    def example_json(self) -> str:
        return "" if self.example is None else json.dumps(self.example, ensure_ascii=False)

    @property
    def places(self) -> list[tuple[Pick, str]]:
        """Each menu of a short list, with what is chosen in it."""
        picks = self.control.picks if isinstance(self.control, Places) else ()
        return [*zip(picks, [*self.entered, *[""] * len(picks)], strict=False)]

    def showing(self, sent: QueryDict | None) -> Self:
        return replace(self, entered=self._at_first() if sent is None else self._entered(sent))

    def read(self, sent: QueryDict) -> Json:
        """Its part of the move."""
        entered = self._entered(sent)
        try:
            if any(entered) or isinstance(self.control, Switch):
                return {self.key: self.control.read(entered)}
            if self.is_nullable:
                return {self.key: None}
            if isinstance(self.control, Text | Places | Several):
                return {self.key: self.control.read(entered)}
            if self.has_default:
                return {}
            is_a_pick = isinstance(self.control, Pick)
            raise Unreadable(gettext("choose one") if is_a_pick else gettext("fill this in"))
        except Unreadable as fault:
            raise IllegalMove(
                phrase("{field}: {fault}.", field=self.title, fault=str(fault))
            ) from None

    def _entered(self, sent: QueryDict) -> Sequence[str]:
        if isinstance(self.control, Several):
            return [sent.get(f"{self.name}.typed", ""), *sent.getlist(self.name)]
        return sent.getlist(self.name) or [""]

    def _at_first(self) -> Sequence[str]:
        match self.control, self.default:
            case Pick(options=[only]), _ if not self.is_nullable:
                return [only.token]
            case _, None:
                return [""]
            case Nested(), _:
                return [json.dumps(self.default, ensure_ascii=False)]
            case Places(), _:
                return [*map(token, self.default)]
            case Several(item=Pick()), _:
                return ["", *map(token, self.default)]
            case Several(), _:
                return [", ".join(map(token, self.default))]
        return [token(self.default)]
