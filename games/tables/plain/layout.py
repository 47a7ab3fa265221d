"""Any value of a game as HTML: seats as names, cards as cards, and fields under their titles."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum
from typing import Any, Literal, get_origin

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from pydantic import BaseModel

from games.engine.cards import DECK
from games.engine.phrases import Part, Phrase, Shown, Who, who
from games.engine.values import Meaning
from games.tables.plain.facts import Fact, Shape, is_empty, list_facts, make_title
from games.tables.rendering.cards import render_face, render_inline
from games.tables.rendering.sentences import HtmlRenderer
from games.tables.sitters import Sitter

COLLECTIONS = (tuple, list, set, frozenset)


@dataclass(frozen=True)
class Layout:
    sitters: Sequence[Sitter]
    plays_cards: bool
    """Whether a bare string such as "AS" is a card. In a game of words it is a word."""

    def render_sheet(self, facts: Iterable[Fact]) -> SafeString:
        return _render_rows((fact.title, self.render_fact(fact)) for fact in facts)

    def render_fact(self, fact: Fact) -> SafeString:
        """As `render_value`, but with whole cards."""
        value, shape = fact.value, fact.shape
        if self._is_card(value, shape):
            return _render_hand([value])
        if self._are_cards(value, shape) and not fact.means(Meaning.BY_SEAT):
            return _render_hand(_sort_items(value))
        return self.render_value(value, shape)

    def render_value(self, value: Any, shape: Shape) -> SafeString:
        match value:
            case None:
                return _render_text("–")
            case bool():
                return _render_text(_("Yes") if value else _("No"))
            case Enum():
                return _render_text(make_title(str(value.value)))
            case Phrase() | Who() | Shown():
                return self._render_part(value)
            case int() if Meaning.SEAT in shape.meanings:
                return self._render_part(who(value))
            case str() if self._is_card(value, shape):
                return render_inline(value)
            case str() if get_origin(shape.type) is Literal:
                return _render_text(make_title(value))
            case float():
                return _render_text(round(value, 3))
            case BaseModel():
                return _render_rows(
                    (fact.title, self.render_value(fact.value, fact.shape))
                    for fact in list_facts(value)
                )
            case Mapping():
                return _render_rows(
                    (
                        self.render_value(key, shape.get_part(0)),
                        self.render_value(item, shape.get_part(1)),
                    )
                    for key, item in value.items()
                )
            case tuple() | list() | set() | frozenset():
                return self._render_items(_sort_items(value), shape)
            case _ if is_dataclass(value):
                return _render_rows(
                    (
                        make_title(each.name),
                        self.render_value(getattr(value, each.name), Shape.from_type(each.type)),
                    )
                    for each in fields(value)
                )
        return _render_text(value)

    def _render_items(self, items: Sequence[Any], shape: Shape) -> SafeString:
        shown = [self.render_value(item, shape.get_part(n)) for n, item in enumerate(items)]
        if not items:
            return self.render_value(None, shape)
        if Meaning.BY_SEAT in shape.meanings:
            return _render_rows(
                (self._render_part(who(seat)), shown[seat])
                for seat, item in enumerate(items)
                if not is_empty(item)
            )
        if any(map(_has_parts, items)):
            lines = format_html_join("", "<li>{}</li>", zip(shown))
            return format_html('<ol class="lines">{}</ol>', lines)
        return format_html_join(" " if self._are_cards(items, shape) else ", ", "{}", zip(shown))

    def _is_card(self, value: Any, shape: Shape) -> bool:
        return (self.plays_cards or Meaning.CARD in shape.meanings) and value in DECK

    def _are_cards(self, value: Any, shape: Shape) -> bool:
        return isinstance(value, COLLECTIONS) and all(
            self._is_card(item, shape.get_part(index)) for index, item in enumerate(value)
        )

    def _render_part(self, part: Part) -> SafeString:
        return mark_safe(HtmlRenderer(self.sitters).say(part))


def _has_parts(value: Any) -> bool:
    return isinstance(value, (BaseModel, Mapping, *COLLECTIONS)) or is_dataclass(value)


def _sort_items(items: Any) -> Sequence[Any]:
    if not isinstance(items, set | frozenset):
        return [*items]
    # Sorting by length first puts 9 before 10.
    return sorted(items, key=lambda item: (len(str(item)), str(item)))


def _render_rows(rows: Iterable[tuple[str, SafeString]]) -> SafeString:
    lines = format_html_join("", "<div><dt>{}</dt><dd>{}</dd></div>", rows)
    return format_html('<dl class="sheet">{}</dl>', lines) if lines else lines


def _render_hand(cards: Iterable[str]) -> SafeString:
    drawn = format_html_join("", "{}", zip(map(render_face, cards)))
    return format_html('<p class="hand little">{}</p>', drawn)


def _render_text(value: object) -> SafeString:
    return format_html("<bdi>{}</bdi>", str(value))
