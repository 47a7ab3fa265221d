"""What the plain templates show. They ask for it here, so that any web half can use them."""

from typing import Any

from django import template
from django.http import QueryDict
from django.utils.safestring import SafeString

from games.engine.ruleset import AnyRuleset
from games.tables.plain import forms
from games.tables.plain.facts import Shape
from games.tables.plain.panels import Panels, layout_for
from games.tables.sight import VisibleTable

register = template.Library()


@register.simple_tag
def panels_of(sight: VisibleTable, view: Any) -> Panels:
    return Panels(sight, view)


@register.simple_tag
def forms_on_offer(sight: VisibleTable, typed: QueryDict) -> list[forms.MoveForm]:
    return [*forms.on_offer(sight, typed)]


@register.simple_tag
def moves_of(ruleset: AnyRuleset) -> list[forms.MoveForm]:
    return [*forms.forms_of(ruleset.move_types)]


@register.simple_tag
def lay_out(sight: VisibleTable, value: Any) -> SafeString:
    return layout_for(sight).show(value, Shape())
