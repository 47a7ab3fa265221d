"""A form that holds lists of other forms, as a phase holds its polls. It needs no script."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict
from django.utils.text import capfirst
from pydantic import ValidationError

from games.engine.values import Json, Value

# The buttons that change a list, and show the form again.
ADD, REMOVE, RAISE = "add", "remove", "raise"


@dataclass
class Known:
    """What a poll can refer to."""

    names: Sequence[str] = ()
    """The players', by seat. A format has none."""
    teams: list[str] = field(default_factory=list)
    secrets: list[str] = field(default_factory=list)
    counters: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Parts:
    name: str
    kind: type["Part"]
    forms: list["Part"]

    @property
    def add_label(self) -> Any:
        return self.kind.add_label

    @property
    def has_room(self) -> bool:
        return len(self.forms) < self.kind.most


class Part(forms.Form):
    """It shows `value`, unless it was `posted`."""

    use_required_attribute = False  # A browser cannot point at a field that is folded away.
    value_type: ClassVar[type[Value]]
    lists: ClassVar[dict[str, type["Part"]]] = {}
    most: ClassVar[int] = 1
    noun: ClassVar[Any] = ""
    add_label: ClassVar[Any] = ""
    template: ClassVar[str] = "hosted/fields.html"

    def __init__(
        self, known: Known, prefix: str, posted: QueryDict | None, value: Value | None = None
    ) -> None:
        is_sent = posted is not None and not any(each in posted for each in (ADD, REMOVE, RAISE))
        super().__init__(posted if is_sent else None, prefix=prefix, auto_id="%s", label_suffix="")
        self.known, self.number = known, prefix.rpartition("-")[2]
        self.is_new = posted is None and value is None
        if posted is not None:
            self.initial = {
                name: each.widget.value_from_datadict(posted, {}, self.add_prefix(name))
                for name, each in self.fields.items()
            }
        elif value is not None:
            self.initial = self.describe(value)
        self.prepare()
        self.parts = {
            name: Parts(self.add_prefix(name), kind, self._list_parts(name, kind, posted, value))
            for name, kind in self.lists.items()
        }

    def describe(self, value: Any) -> dict[str, Any]:
        """The fields' initial values."""
        return {name: getattr(value, name) for name in self.fields if hasattr(value, name)}

    def prepare(self) -> None:
        """Called before the inner forms are made, to fill in choices or add to what is known."""

    def gather(self, data: Json) -> Json:
        """The value's own fields, from the cleaned data."""
        return {name: each for name, each in data.items() if each not in (None, "")}

    def read(self) -> Json | None:
        """None if it was not sent, or has errors, which it then shows."""
        inner = {name: [each.read() for each in parts.forms] for name, parts in self.parts.items()}
        if not self.is_valid() or any(None in values for values in inner.values()):
            return None
        try:
            data = self.gather(self.cleaned_data) | inner
            return self.value_type.model_validate(data).as_json()
        except forms.ValidationError as error:
            self.add_error(None, error)
        except ValidationError as error:
            show_errors(self, error)
        return None

    def count_inputs(self) -> int:
        """How many a browser sends for it, at most, unless more seats are ticked."""
        own = (
            len(each.value() or ()) if isinstance(each.field, forms.MultipleChoiceField) else 1
            for each in self
        )
        inner = (1 + each.count_inputs() for parts in self.parts.values() for each in parts.forms)
        return sum(own) + sum(inner)

    @property
    def has_errors(self) -> bool:
        inner = (each for parts in self.parts.values() for each in parts.forms)
        return bool(self.errors) or any(each.has_errors for each in inner)

    @property
    def is_open(self) -> bool:
        inner = (each for parts in self.parts.values() for each in parts.forms)
        return self.is_new or bool(self.errors) or any(each.is_open for each in inner)

    @property
    def heading(self) -> Any:
        """The text of its first field."""
        return self.visible_fields()[0].value() or self.noun

    def _list_parts(
        self, name: str, kind: type["Part"], posted: QueryDict | None, value: Value | None
    ) -> list["Part"]:
        stem = self.add_prefix(name)
        if posted is None:
            values = enumerate(getattr(value, name, ()))
            return [kind(self.known, f"{stem}-{n}", None, each) for n, each in values]
        sent = dict.fromkeys(each for each in posted.getlist(stem) if each.isdecimal())
        prefixes = [f"{stem}-{each}" for each in sent][: kind.most]
        if posted.get(RAISE) in prefixes[1:]:
            at = prefixes.index(str(posted[RAISE]))
            prefixes[at - 1 : at + 1] = prefixes[at], prefixes[at - 1]
        parts = [kind(self.known, each, posted) for each in prefixes if each != posted.get(REMOVE)]
        if posted.get(ADD) == stem:
            free = next(n for n in range(len(sent) + 1) if str(n) not in sent)
            parts.append(kind(self.known, f"{stem}-{free}", None))
        return parts


def show_errors(form: forms.Form, error: ValidationError) -> None:
    for fault in error.errors():
        name = next((str(step) for step in fault["loc"] if step in form.fields), None)
        form.add_error(name, capfirst(fault["msg"].removeprefix("Value error, ")) + ".")
