"""The table's page, and the poll that keeps it fresh."""

from dataclasses import dataclass, field

from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.middleware import sessionless
from games.tables import access, changes, plugins, visits
from games.tables.models import IN_PLAY, UNFINISHED, Status
from games.tables.paces import Pace
from games.tables.sight import Sight
from games.tables.web_half import Preview
from games.talk import posting, reading
from league.pages import felt, staging, table_absence
from league.pages.placings import placings

POLL_SECONDS = {Pace.LIVE: 1.5, Pace.BRISK: 10, Pace.OFFICIAL: 30}
PRACTICE_POLL_SECONDS = 0.5
LATEST_POSTS = 30


@dataclass(frozen=True)
class Draft:
    """A form that was sent but not acted on, to be shown again."""

    typed: QueryDict = field(default_factory=QueryDict)
    problem: str = ""
    status: int = 200
    preview: Preview | None = None


@require_safe
def table(request: HttpRequest, table_id: str) -> HttpResponse:
    return table_page(request, table_id, Draft())


@sessionless
@require_safe
def poll(request: HttpRequest, table_id: str) -> HttpResponse:
    if changes.is_current(table_id, request.GET.get("token", "")):
        return HttpResponse(status=204)
    return HttpResponse("changed", content_type="text/plain")


def table_page(request: HttpRequest, table_id: str, draft: Draft) -> HttpResponse:
    invitation = request.GET.get("invitation") or draft.typed.get("invitation", "")
    sight = access.look(request.user, table_id, invitation)
    stage = staging.stage(request, sight, draft.typed, draft.preview)
    if stage is None and sight.table.is_running:  # The plugin has just failed, which paused it.
        sight = access.look(request.user, table_id)
    table, events = sight.table, sight.events()
    waiting = access.waiting_for(request.user)
    context = {
        "sight": sight,
        "table": table,
        "phase": table.phase,
        "draft": draft,
        "stage": stage,
        "sides": felt.sides(sight, stage.scene.marks if stage else ()),
        "placings": placings(sight),
        "events": events[::-1],
        "news": events[visits.note_visit(sight, len(events)) :][::-1],
        "waiting": waiting,
        "next_table": next((other for other in waiting if other != table), None),
        "token": changes.token_for(sight),
        "poll_seconds": _poll_seconds(sight),
        "invitation": invitation,
        **_seating(request, sight),
        **_talk(request, sight),
        **table_absence.on_arrival(request, sight),
    }
    return render(request, "table/page.html", context, status=draft.status)


def _poll_seconds(sight: Sight) -> float:
    table = sight.table
    if table.is_practice and table.is_running and sight.is_seated:
        return PRACTICE_POLL_SECONDS
    return POLL_SECONDS[Pace(table.pace) if table.status in UNFINISHED else Pace.OFFICIAL]


def _seating(request: HttpRequest, sight: Sight) -> dict[str, object]:
    table, taken = sight.table, len(sight.players)
    ruleset = plugins.whole().get((table.game, table.version))
    people = [player for player in sight.players if not player.bot_level]
    link = settings.SITE_URL + table.get_absolute_url()
    chosen = ruleset.options_type.model_fields if ruleset else {}
    return {
        "has_rules": ruleset is not None,
        "switches": [
            option.title for name, option in chosen.items() if table.options.get(name) is True
        ],
        "is_host": table.status == Status.OPEN and table.host_id == request.user.pk,
        "can_start": ruleset and people and taken in ruleset.seat_counts and table.may_start,
        "can_fill": people and taken < table.seats and not table.ranked,
        "free_seats": table.seats - taken,
        "link": f"{link}?invitation={sight.invitation}" if sight.invitation else link,
    }


def _talk(request: HttpRequest, sight: Sight) -> dict[str, object]:
    table, latest = sight.table, None if "all" in request.GET else LATEST_POSTS
    published = {} if table.status in UNFINISHED else reading.published_diaries(sight)
    is_published = sight.mine is not None and sight.mine.user.gambler_number in published
    is_welcome = sight.is_seated or not (
        table.status in IN_PLAY or (table.private and not sight.mine)
    )
    has_diary = sight.mine is not None and table.dealt_at is not None and not is_published
    return {
        "talk": reading.table_talk(sight, latest),
        "can_talk": request.user.is_authenticated and is_welcome,
        "diary": reading.own_diary(sight, latest) if has_diary else None,
        "can_publish": table.status not in UNFINISHED,
        "diaries": [
            (sitter, published[sitter.gambler_number])
            for sitter in sight.sitters
            if sitter.gambler_number in published
        ],
        "longest_post": posting.LONGEST,
    }
