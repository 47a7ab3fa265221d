"""What the plain templates show. They ask for it here, so that any web half can use them."""

from typing import Any

from django import template
from django.http import QueryDict
from django.utils.safestring import SafeString

from games.engine.ruleset import AnyRuleset
from games.tables import plugins
from games.tables.plain import forms
from games.tables.plain.facts import Shape
from games.tables.plain.half import PlainHalf
from games.tables.plain.panels import Panels, build_layout
from games.tables.sight import VisibleTable

register = template.Library()


@register.simple_tag
def get_panels(sight: VisibleTable, view: Any) -> Panels:
    return Panels(sight, view)


@register.simple_tag
def get_offered_forms(sight: VisibleTable, typed: QueryDict) -> list[forms.MoveForm]:
    return [*forms.build_offered_forms(sight, typed)]


@register.simple_tag
def get_notes_form(sight: VisibleTable, typed: QueryDict) -> forms.MoveForm | None:
    """None if the game's web half reads its notes from a form of its own."""
    half = plugins.get_web_half(sight.table.ruleset)
    return forms.build_notes_form(sight, typed) if type(half).notes is PlainHalf.notes else None


@register.simple_tag
def get_move_forms(ruleset: AnyRuleset) -> list[forms.MoveForm]:
    return [*forms.build_forms(ruleset, (), QueryDict())]


@register.filter
def plays_cards(ruleset: AnyRuleset) -> bool:
    return forms.plays_cards(*ruleset.move_types)


@register.simple_tag
def render_value(sight: VisibleTable, value: Any) -> SafeString:
    return build_layout(sight).render_value(value, Shape())
