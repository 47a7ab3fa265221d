"""Tags and filters that every template has, a plugin's too."""

from django import template
from django.utils.safestring import SafeString, mark_safe

from games.engine.phrases import Part, who
from games.tables import faces
from games.tables.speech import HtmlVoice, TextVoice

register = template.Library()
register.filter("card", faces.face)
register.filter("pip", faces.inline)
register.filter("card_name", faces.name_of)


@register.simple_tag(takes_context=True)
def say(context: template.Context, phrase: Part) -> SafeString:
    sight = context.get("sight")
    return mark_safe(HtmlVoice(sight.sitters if sight else ()).say(phrase))


@register.simple_tag(takes_context=True)
def name(context: template.Context, seat: int) -> SafeString:
    return say(context, who(seat))


@register.filter
def text(phrase: Part) -> str:
    """A phrase that names nobody, without markup."""
    return TextVoice().say(phrase)
