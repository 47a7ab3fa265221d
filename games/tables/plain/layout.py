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
from games.tables.plain.facts import Fact, Shape, facts_of, title_of
from games.tables.rendering.cards import render_face, render_inline
from games.tables.rendering.sentences import HtmlRenderer
from games.tables.sitters import Sitter

COLLECTIONS = (tuple, list, set, frozenset)


@dataclass(frozen=True)
class Layout:
    sitters: Sequence[Sitter]
    plays_cards: bool
    """Whether a bare string such as "AS" is a card. In a game of words it is a word."""

    def sheet(self, facts: Iterable[Fact]) -> SafeString:
        return _sheet((fact.title, self.prominent(fact)) for fact in facts)

    def prominent(self, fact: Fact) -> SafeString:
        """As `show`, but with whole cards."""
        value, shape = fact.value, fact.shape
        if self._is_card(value, shape):
            return _hand([value])
        if self._are_cards(value, shape) and not fact.means(Meaning.BY_SEAT):
            return _hand(_in_order(value))
        return self.show(value, shape)

    def show(self, value: Any, shape: Shape) -> SafeString:
        match value:
            case None:
                return _text("–")
            case bool():
                return _text(_("Yes") if value else _("No"))
            case Enum():
                return _text(title_of(str(value.value)))
            case Phrase() | Who() | Shown():
                return self._say(value)
            case int() if Meaning.SEAT in shape.meanings:
                return self._say(who(value))
            case str() if self._is_card(value, shape):
                return render_inline(value)
            case str() if get_origin(shape.type) is Literal:
                return _text(title_of(value))
            case float():
                return _text(round(value, 3))
            case BaseModel():
                facts = facts_of(value)
                return _sheet((fact.title, self.show(fact.value, fact.shape)) for fact in facts)
            case Mapping():
                return _sheet(
                    (self.show(key, shape.part(0)), self.show(item, shape.part(1)))
                    for key, item in value.items()
                )
            case tuple() | list() | set() | frozenset():
                return self._several(_in_order(value), shape)
            case _ if is_dataclass(value):
                return _sheet(
                    (title_of(each.name), self.show(getattr(value, each.name), Shape.of(each.type)))
                    for each in fields(value)
                )
        return _text(value)

    def _several(self, items: Sequence[Any], shape: Shape) -> SafeString:
        shown = [self.show(item, shape.part(place)) for place, item in enumerate(items)]
        if not items:
            return self.show(None, shape)
        if Meaning.BY_SEAT in shape.meanings:
            return _sheet((self._say(who(seat)), item) for seat, item in enumerate(shown))
        if any(map(has_parts, items)):
            lines = format_html_join("", "<li>{}</li>", zip(shown))
            return format_html('<ol class="lines">{}</ol>', lines)
        return format_html_join(" " if self._are_cards(items, shape) else ", ", "{}", zip(shown))

    def _is_card(self, value: Any, shape: Shape) -> bool:
        return (self.plays_cards or Meaning.CARD in shape.meanings) and value in DECK

    def _are_cards(self, value: Any, shape: Shape) -> bool:
        return isinstance(value, COLLECTIONS) and all(
            self._is_card(item, shape.part(place)) for place, item in enumerate(value)
        )

    def _say(self, part: Part) -> SafeString:
        return mark_safe(HtmlRenderer(self.sitters).say(part))


def has_parts(value: Any) -> bool:
    return isinstance(value, (BaseModel, Mapping, *COLLECTIONS)) or is_dataclass(value)


def _in_order(items: Any) -> Sequence[Any]:
    if not isinstance(items, set | frozenset):
        return [*items]
    # Short before long puts 9 before 10.
    return sorted(items, key=lambda item: (len(str(item)), str(item)))


def _sheet(rows: Iterable[tuple[str, SafeString]]) -> SafeString:
    lines = format_html_join("", "<div><dt>{}</dt><dd>{}</dd></div>", rows)
    return format_html('<dl class="sheet">{}</dl>', lines) if lines else lines


def _hand(cards: Iterable[str]) -> SafeString:
    drawn = format_html_join("", "{}", zip(map(render_face, cards)))
    return format_html('<p class="hand little">{}</p>', drawn)


def _text(value: object) -> SafeString:
    return format_html("<bdi>{}</bdi>", str(value))
