"""Tags and filters that every template has, a plugin's too."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games.engine.phrases import Part, who
from games.tables import damage
from games.tables.rendering import cards, faces, names
from games.tables.rendering.sentences import HtmlRenderer, TextRenderer

register = template.Library()
register.filter("card", cards.render_face)
register.filter("pip", cards.render_inline)
register.filter("card_name", cards.name_card)
register.filter("table_name", names.name_table)
register.filter("face", faces.render_portrait)


@register.simple_tag(takes_context=True)
def say(context: template.Context, phrase: Part) -> SafeString:
    sight = context.get("sight")
    return mark_safe(
        HtmlRenderer(sight.sitters if sight else (), context.get("said_at")).say(phrase)
    )


@register.simple_tag(takes_context=True)
def name(context: template.Context, seat: int) -> SafeString:
    return say(context, who(seat))


@register.filter
def game_title(row: damage.Titled) -> str:
    """A table's or a night's, even if what is stored is damaged."""
    return text(damage.read_title(row))


@register.filter
def table_heading(table: names.Named) -> SafeString:
    """Its name with its game in small letters, or else its game with its nickname."""
    if table.name:
        return format_html("<bdi>{}</bdi> <small>{}</small>", table.name, game_title(table))
    return format_html("{} <small>{}</small>", game_title(table), table.nickname)


@register.filter
def text(phrase: Part) -> str:
    """A phrase that names nobody, without markup."""
    return TextRenderer().say(phrase)


@register.filter(is_safe=True)
def trim(html: str) -> str:
    return html.strip()
