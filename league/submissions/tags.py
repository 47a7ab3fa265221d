"""Takes the place of Django's `{% csrf_token %}`, so that no form can be without a nonce."""

from secrets import token_urlsafe

from django import template
from django.utils.html import format_html

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="once" value="{}">',
        context.get("csrf_token", ""),
        token_urlsafe(12),
    )
