"""The home page, the rules, and what crawlers are told."""

from datetime import UTC, datetime

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from accounts import guests
from accounts.middleware import sessionless
from accounts.models import User
from games.sql import run_sql
from games.tables import access, news, plugins
from games.tables.models import IN_PLAY, UNFINISHED, Status, Table
from games.talk import unread
from league.views import front

RECENT_RESULTS = 5
NEVER = datetime.max.replace(tzinfo=UTC)
# Each table and player, and every page, filter and download of a list: there is no end to them.
NOT_FOR_CRAWLERS = (
    *("/accounts/", "/admin/", "/api/", "/calendar/", "/desk/", "/players/", "/tables/"),
    *("/reports/", "/standings/export/", "/standings/results/", "/*?"),
)
# These fetch only a link that someone has posted, to show its preview.
PREVIEW_BOTS = (
    *("Discordbot", "Slackbot", "Slackbot-LinkExpanding", "Slack-ImgProxy", "TelegramBot"),
    *("WhatsApp", "facebookexternalhit", "Twitterbot", "LinkedInBot"),
)
NOT_FOR_PREVIEWS = ("/admin/", "/api/", "/calendar/", "/standings/export/", "/*invitation=")


def home(request: HttpRequest) -> HttpResponse:
    user, playable = request.user, plugins.list_playable().values()
    if not user.is_authenticated:
        return _render_welcome(request)
    sights = access.get_visible_tables(user, _list_own_tables(user))
    current = [sight for sight in sights if sight.table.status in UNFINISHED]
    followed = [sight for sight in current if not (sight.is_seated or sight.is_host)]
    current = [sight for sight in current if sight.is_seated or sight.is_host]
    ended = [sight for sight in sights if sight.table.status not in UNFINISHED]
    practising = [sight for sight in current if sight.table.is_practice]
    current = [sight for sight in current if not sight.table.is_practice]
    owed = {sight.table.pk: sight for sight in current if sight.task}
    others = [sight for sight in current if sight.table.pk not in owed]
    context = {
        "games": playable,
        "practisable": plugins.list_practisable().values(),
        "unread_posts": unread.count_unread(user.pk, [each.table.pk for each in sights]),
        "owed": sorted(owed.values(), key=lambda sight: sight.deadline or NEVER),
        "others": [sight for sight in others if not sight.is_out],
        "watching": [sight for sight in others if sight.is_out],
        "followed": followed,
        "waiting": owed,
        "practising": practising,
        "finished": ended,
        "headlines": news.write_headlines(user.pk, [*current, *ended]),
        **front.build_context(user, {sight.table.pk for sight in sights}),
    }
    return render(request, "home.html", context)


def _list_own_tables(user: User) -> list[Table]:
    """Ids of those they sit at, host or follow: the unfinished, oldest first, then the latest."""
    own = (
        "FROM (SELECT table_id FROM tables_occupancy WHERE user_id = %s AND left_at IS NULL "
        "UNION SELECT table_id FROM audience_follow WHERE user_id = %s "
        "UNION SELECT table_id FROM tables_host WHERE user_id = %s AND left_at IS NULL) o "
        "CROSS JOIN tables_table t WHERE t.id = o.table_id"  # SQLite then begins with their own.
    )
    is_over = f"t.status IN ('{Status.FINISHED}', '{Status.VOID}')"
    is_abandoned = f"t.is_practice AND t.status = '{Status.VOID}'"
    unfinished = f"SELECT t.id {own} AND NOT {is_over} ORDER BY t.created_at, t.id"
    ended = (
        f"SELECT t.id {own} AND {is_over} AND NOT ({is_abandoned}) ORDER BY t.ended_at DESC, t.id"
    )
    rows = run_sql(unfinished, *[user.pk] * 3)
    rows += run_sql(f"{ended} LIMIT {RECENT_RESULTS}", *[user.pk] * 3)
    return [Table(id=pk) for (pk,) in rows]


def _render_welcome(request: HttpRequest) -> HttpResponse:
    guest = guests.get_guest(request)
    tables = access.list_seated_at(guest).filter(status__in=IN_PLAY) if guest else ()
    context = {
        "games": plugins.list_practisable().values(),
        "takes_guests": settings.MAX_GUESTS > 0,
        "begun": {table.game for table in tables},
        **front.build_context(request.user),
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
def robots(_request: HttpRequest) -> HttpResponse:
    lines = [
        *(f"User-agent: {name}" for name in PREVIEW_BOTS),
        *(f"Disallow: {path}" for path in NOT_FOR_PREVIEWS),
        *("", "User-agent: *", "Allow: /preview.png"),
        *(f"Disallow: {path}" for path in NOT_FOR_CRAWLERS),
        "",
    ]
    return HttpResponse("\n".join(lines), "text/plain")
