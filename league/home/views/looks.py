"""The league's colours, icons and manifest. Their addresses change when they do."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.middleware import sessionless
from games.identity.current import Identity, fetch_crest, get_identity, reload_identity
from league.home.icons import SIDES, draw_icon

FOR_EVER = "public, max-age=31536000, immutable"


@sessionless
@require_safe
def colours(_request: HttpRequest, version: str) -> HttpResponse:
    def write(identity: Identity) -> bytes:
        shades = identity.palette
        return (
            f":root {{ --accent: light-dark({shades.on_light}, {shades.on_dark}); "
            f"--banner: {shades.banner}; --glow: {shades.glow}; --night: {shades.night}; }}\n"
        ).encode()

    return _answer(version, write, "text/css")


@sessionless
@require_safe
def icon(_request: HttpRequest, version: str, name: str) -> HttpResponse:
    if name not in SIDES:
        raise Http404
    return _answer(
        version, lambda league: draw_icon(name, fetch_crest(), league.palette.banner), "image/png"
    )


def _answer(version: str, write: Callable[[Identity], bytes], content_type: str) -> HttpResponse:
    """An old address gets today's looks, which no cache keeps under it."""
    identity = get_identity()
    if version != identity.looks_version:  # The page may have come from a process that is ahead.
        identity = reload_identity()
    response = HttpResponse(write(identity), content_type)
    if version == identity.looks_version:
        response["Cache-Control"] = FOR_EVER
    return response


@sessionless
def manifest(_request: HttpRequest) -> JsonResponse:
    identity = get_identity()
    icons = [("192", "any"), ("512", "any"), ("maskable", "maskable")]
    about = {
        "id": "/",
        "name": identity.name,
        "description": identity.motto or _("A league of slow card games, with secrets."),
        "start_url": "/",
        "display": "standalone",
        "background_color": identity.palette.banner,
        "theme_color": identity.palette.banner,
        "icons": [
            {"src": identity.icons[name], "sizes": f"{SIDES[name]}x{SIDES[name]}", "purpose": use}
            for name, use in icons
        ],
    }
    return JsonResponse(about, content_type="application/manifest+json")
