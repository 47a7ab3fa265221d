"""A face for each player, made from their name."""

from django.utils.html import format_html
from django.utils.safestring import SafeString


def render_portrait(name: str) -> SafeString:
    return format_html('<span class="face" aria-hidden="true">{}</span>', name[:1])
