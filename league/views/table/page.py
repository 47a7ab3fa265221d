"""The table's page, and the poll that keeps it fresh."""

from dataclasses import dataclass, field

from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.middleware import sessionless
from games.moderation import permissions
from games.tables import access, plugins, revisions
from games.tables.models import IN_PLAY, UNFINISHED, Pace, Status
from games.tables.rendering.results import list_placings
from games.tables.sight import VisibleTable
from games.tables.timing import absence, deadlines, proposals
from games.tables.web_half import Preview
from games.talk import posts, threads
from league.views.table.stage import arrange_seats, build_stage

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
    return render_table(request, table_id, Draft())


@sessionless
@require_safe
def poll(request: HttpRequest, table_id: str) -> HttpResponse:
    if revisions.is_current(table_id, request.GET.get("token", "")):
        return HttpResponse(status=204)
    return HttpResponse("changed", content_type="text/plain")


def render_table(request: HttpRequest, table_id: str, draft: Draft) -> HttpResponse:
    invitation = request.GET.get("invitation") or draft.typed.get("invitation", "")
    sight = access.get_visible_table(request.user, table_id, invitation)
    stage = build_stage(request, sight, draft.typed, draft.preview)
    if stage is None and sight.table.is_running:  # A fault may have just paused it.
        sight = access.get_visible_table(request.user, table_id, invitation)
    table, events = sight.table, sight.events()
    waiting = access.list_waiting_for(request.user)
    context = {
        "sight": sight,
        "table": table,
        "phase": table.phase,
        "draft": draft,
        "stage": stage,
        "chairs": arrange_seats(sight, stage),
        "placings": list_placings(sight),
        "events": events[::-1],
        "news": events[revisions.record_visit(sight, len(events)) :][::-1],
        "waiting": waiting,
        "next_table": next((other for other in waiting if other != table), None),
        "token": revisions.make_token(sight),
        "poll_seconds": _get_poll_seconds(sight),
        "invitation": invitation,
        **_build_seating_context(request, sight),
        **_build_talk_context(request, sight),
        **_build_absence_context(request, sight),
    }
    return render(request, "table/page.html", context, status=draft.status)


def _get_poll_seconds(sight: VisibleTable) -> float:
    table = sight.table
    if table.is_practice and table.is_running and sight.is_seated:
        return PRACTICE_POLL_SECONDS
    return POLL_SECONDS[Pace(table.pace) if table.status in UNFINISHED else Pace.OFFICIAL]


def _build_seating_context(request: HttpRequest, sight: VisibleTable) -> dict[str, object]:
    table, taken = sight.table, len(sight.players)
    ruleset = plugins.list_working().get((table.game, table.version))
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


def _build_talk_context(request: HttpRequest, sight: VisibleTable) -> dict[str, object]:
    table, latest = sight.table, None if "all" in request.GET else LATEST_POSTS
    published = {} if table.status in UNFINISHED else threads.list_published_diaries(sight)
    is_published = sight.mine is not None and sight.mine.user.gambler_number in published
    is_welcome = sight.is_seated or not (
        table.status in IN_PLAY or (table.private and not sight.mine)
    )
    has_diary = sight.mine is not None and table.dealt_at is not None and not is_published
    return {
        "talk": threads.get_table_talk(sight, latest),
        "can_talk": request.user.is_authenticated and is_welcome,
        "diary": threads.get_own_diary(sight, latest) if has_diary else None,
        "can_publish": table.status not in UNFINISHED,
        "diaries": [
            (sitter, published[sitter.gambler_number])
            for sitter in sight.sitters
            if sitter.gambler_number in published
        ],
        "max_post_length": posts.MAX_POST_LENGTH,
    }


def _build_absence_context(request: HttpRequest, sight: VisibleTable) -> dict[str, object]:
    """Also records that an absent player is back, since they have opened the page."""
    absence.record_return(sight)
    table, mine = sight.table, sight.mine
    proposal = proposals.get_open_proposal(table, sight.sitters, timezone.now())
    was_absent = mine is not None and mine.is_absent and sight.is_still_in
    return {
        "was_absent": was_absent and Pace(table.pace).closes_early,
        "extension": deadlines.describe_span(table.day),
        "proposal": proposal,
        "proposed": deadlines.describe_span(proposal.length) if proposal else "",
        "pauses": [
            (days, deadlines.describe_span(days * table.day))
            for days in range(1, proposals.count_pause_days_left(table) + 1)
        ],
        "may_deal": mine is None and permissions.may_deal(request.user, table.pk),
    }
