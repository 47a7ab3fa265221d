"""The home page, the rules, and the manifest that puts the site on a phone's home screen."""

from datetime import UTC, datetime

from django.conf import settings
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils.translation import gettext as _

from accounts import guests
from accounts.middleware import sessionless
from games.tables import access, news, plugins
from games.tables.models import IN_PLAY, UNFINISHED, Status
from games.talk import unread

RECENT_RESULTS = 5
NEVER = datetime.max.replace(tzinfo=UTC)
# Each table and player, and every page, filter and download of a list: there is no end to them.
NOT_FOR_CRAWLERS = (
    *("/accounts/", "/admin/", "/api/", "/calendar/", "/desk/", "/players/", "/tables/"),
    *("/standings/export/", "/standings/results/", "/*?"),
)
FELT = "#123c2f"


def home(request: HttpRequest) -> HttpResponse:
    user, playable = request.user, plugins.list_playable().values()
    if not user.is_authenticated:
        return _render_welcome(request)
    mine = access.list_own(user)
    current = access.get_visible_tables(
        user, mine.filter(status__in=UNFINISHED).order_by("created_at", "pk")
    )
    practising = [sight for sight in current if sight.table.is_practice]
    current = [sight for sight in current if not sight.table.is_practice]
    over = mine.filter(status__in=[Status.FINISHED, Status.VOID])
    abandoned = Q(status=Status.VOID, is_practice=True)
    finished = over.exclude(abandoned).order_by("-ended_at", "pk")[:RECENT_RESULTS]
    owed = {sight.table.pk: sight for sight in current if sight.task}
    others = [sight for sight in current if sight.table.pk not in owed]
    ended = access.get_visible_tables(user, finished)
    context = {
        "games": playable,
        "practisable": plugins.list_practisable().values(),
        "unread_posts": unread.count_unread(user.pk, [each.table.pk for each in current + ended]),
        "owed": sorted(owed.values(), key=lambda sight: sight.deadline or NEVER),
        "others": [sight for sight in others if not sight.is_out],
        "watching": [sight for sight in others if sight.is_out],
        "practising": practising,
        "finished": ended,
        "headlines": news.write_headlines(user.pk, [*current, *ended]),
    }
    return render(request, "home.html", context)


def _render_welcome(request: HttpRequest) -> HttpResponse:
    guest = guests.get_guest(request)
    tables = access.list_seated_at(guest).filter(status__in=IN_PLAY) if guest else ()
    context = {
        "games": plugins.list_practisable().values(),
        "takes_guests": settings.MAX_GUESTS > 0,
        "begun": {table.game for table in tables},
    }
    return render(request, "welcome.html", context)


def games(request: HttpRequest) -> HttpResponse:
    return render(request, "games.html", {"games": plugins.list_playable().values()})


def rules(request: HttpRequest, game: str) -> HttpResponse:
    ruleset = plugins.list_playable().get(game)
    if ruleset is None:
        raise Http404
    half = plugins.get_web_half(ruleset)
    context = {"game": ruleset, "text": half.templates("rules"), **half.rules()}
    return render(request, "rules.html", context)


@sessionless
def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {"src": static(f"icons/{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    about = {
        "id": "/",
        "name": "Bluffhouse",
        "description": _("A league of slow card games, with secrets."),
        "start_url": "/",
        "display": "standalone",
        "background_color": FELT,
        "theme_color": FELT,
        "icons": icons,
    }
    return JsonResponse(about, content_type="application/manifest+json")


@sessionless
def robots(_request: HttpRequest) -> HttpResponse:
    lines = ["User-agent: *", *(f"Disallow: {path}" for path in NOT_FOR_CRAWLERS), ""]
    return HttpResponse("\n".join(lines), "text/plain")
