"""A page's picture, and its Share page. Each names the page as `?page=PATH`."""

from datetime import timedelta
from functools import lru_cache

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.middleware import sessionless
from games.exceptions import NotFound, RateLimited
from games.identity.current import Identity, get_identity
from league.common import rates
from league.previews.pages import describe_page
from league.previews.pictures import draw_picture
from league.previews.preview import Preview

MINUTE = timedelta(minutes=1)
MAX_ASKED_A_MINUTE = 60  # By one address.
MAX_DRAWN_A_MINUTE = 120  # For everyone together.


def locate_picture(preview: Preview | None, league: Identity) -> str:
    query = {"v": league.version[:8]}
    if preview:
        query = {"page": preview.path, "v": query["v"] + preview.version}
    return reverse("preview-picture", query=query)


@sessionless
@require_safe
def picture(request: HttpRequest) -> HttpResponse:
    """A page with no preview, a private table among them, gets the league's own picture."""
    _count(f"picture {get_adapter().get_client_ip(request)}", MAX_ASKED_A_MINUTE)
    preview = describe_page(request.GET.get("page", ""))
    return HttpResponse(_draw_once(preview, get_identity(), get_language()), "image/png")


@lru_cache(maxsize=64)
def _draw_once(preview: Preview | None, league: Identity, _language: str) -> bytes:
    _count("pictures drawn", MAX_DRAWN_A_MINUTE)
    return draw_picture(preview, league)


def _count(name: str, limit: int) -> None:
    if not rates.is_within(name, limit, MINUTE):
        raise RateLimited(_("Many pictures were asked for just now. Try again in a minute."))


@require_safe
def share(request: HttpRequest) -> HttpResponse:
    preview = describe_page(request.GET.get("page", ""))
    if preview is None:
        raise NotFound(_("There is nothing to share at that address."))
    context = {
        "preview": preview,
        "link": settings.SITE_URL + preview.path,
        "text": preview.write_for_discord(settings.SITE_URL),
        "picture": locate_picture(preview, get_identity()),
    }
    return render(request, "previews/share.html", context)
