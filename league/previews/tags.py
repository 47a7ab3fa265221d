from typing import Any

from django import template
from django.conf import settings
from django.utils.translation import gettext as _

from league.previews.pages import describe_page
from league.previews.views import locate_picture

register = template.Library()


@register.inclusion_tag("previews/open_graph.html", takes_context=True)
def open_graph(context: template.Context) -> dict[str, Any]:
    """For a visitor's page. No chat app is signed in, so a member's page is spared the work."""
    league, site = context["identity"], settings.SITE_URL
    is_error = "status" in context or "request" not in context
    preview = None if is_error else describe_page(context["request"].get_full_path())
    about = league.motto or _("A league of slow card games, with secrets.")
    return {
        "league": league,
        "title": preview.title if preview else league.name,
        "description": (preview and preview.description) or about,
        # Never the address that was asked for, which may hold an invitation.
        "url": preview and site + preview.path,
        "picture": site + locate_picture(preview, league),
    }
