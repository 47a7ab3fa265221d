"""The table's page, whole or as an update to one that is open, and the poll."""

import re
from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone, translation
from django.views.decorators.http import require_safe

from accounts.middleware import sessionless
from games.tables import access, revisions
from games.tables.locks import LockedTable
from games.tables.models import UNFINISHED, Pace
from games.tables.sight import VisibleTable
from games.tables.timing import absence
from league.common import streams
from league.views.table.regions import Region, list_regions
from league.views.table.stage import build_stage, make_voice
from league.views.table.table_page import Draft, TablePage, make_version

POLL_SECONDS = {Pace.LIVE: 1.5, Pace.BRISK: 10, Pace.OFFICIAL: 30}
PRACTICE_POLL_SECONDS = 0.5
# Who is looking, how many events they hold, the game's version, and each region's in order.
VERSIONS = re.compile(r"(\w+)-([0-9]{1,6})-(\w+)-([\w.]+)")


@require_safe
def table(request: HttpRequest, table_id: str) -> HttpResponse:
    return render_table(request, table_id, Draft())


@require_safe
def stream(request: HttpRequest, table_id: str) -> HttpResponse:
    return streams.open_stream(request, request.user, table_id, request.GET.get("invitation", ""))


@sessionless
@require_safe
def poll(request: HttpRequest, table_id: str) -> HttpResponse:
    if revisions.is_current(table_id, request.GET.get("token", "")):
        return HttpResponse(status=204)
    return HttpResponse("changed", content_type="text/plain")


def wants_update(request: HttpRequest) -> bool:
    return "X-Versions" in request.headers


def render_table(
    request: HttpRequest, table_id: str, draft: Draft, locked: LockedTable | None = None
) -> HttpResponse:
    """After a move, pass the table as it was `locked`, and its rows are not read again."""
    invitation = request.GET.get("invitation") or draft.typed.get("invitation", "")
    sight = access.get_visible_table(request.user, table_id, invitation, locked=locked)
    page = _open_page(request, sight, draft, request.headers.get("X-Versions", ""))
    if page.game_version != page.held_game:
        typed, in_full = draft.typed, not page.held
        page.stage = build_stage(request, sight, typed, draft.preview, in_full, page.watching)
        if page.stage is None and sight.table.is_running:  # A fault may have just paused it.
            sight = access.get_visible_table(request.user, table_id, invitation)
            page = _open_page(request, sight, draft, "")
    regions, versions = _list_changed(page)
    absence.record_return(sight)
    context = _build_context(page, regions) | {"invitation": invitation, "versions": versions}
    template = "table/update.html" if page.is_update else "table/page.html"
    return render(request, template, context, status=draft.status)


def _open_page(request: HttpRequest, sight: VisibleTable, draft: Draft, versions: str) -> TablePage:
    page = TablePage(request, sight, draft, wants_update(request))
    held = VERSIONS.fullmatch(versions)
    if held and held[1] == _describe_viewer(page):
        ids, parts = [region.id for region in list_regions(sight.table.seats)], held[4].split(".")
        if len(parts) == len(ids) and int(held[2]) <= page.event_count:
            page.held_events, page.held_game = int(held[2]), held[3]
            page.held = dict(zip(ids, parts, strict=True))
    return page


def _list_changed(page: TablePage) -> tuple[list[Region], str]:
    """The regions to draw, and the versions that the page will then hold."""
    is_same_game = page.game_version == page.held_game
    changed, versions = {}, []
    for region in list_regions(page.sight.table.seats):
        held = page.held.get(region.id, "")
        is_kept = is_same_game and region.uses_stage
        versions.append(held if is_kept else make_version(region.version(page)))
        if versions[-1] != held and region.within not in changed:
            changed[region.id] = region
    head = f"{_describe_viewer(page)}-{page.event_count}-{page.game_version}"
    return [*changed.values()], f"{head}-{'.'.join(versions)}"


def _describe_viewer(page: TablePage) -> str:
    """Once any of this has changed, nothing that the page holds is of use."""
    sight, user = page.sight, page.request.user
    who = getattr(user, "gambler_number", None), sight.viewer, sight.is_seated
    reads = translation.get_language(), timezone.get_current_timezone_name()
    return make_version((who, reads, page.request.GET.urlencode()))


def _build_context(page: TablePage, regions: list[Region]) -> dict[str, object]:
    sight, table = page.sight, page.sight.table
    # A template calls these when it needs them.
    waiting = cache(lambda: access.list_waiting_for(page.request.user))
    context: dict[str, object] = {
        "sight": sight,
        "table": table,
        "phase": table.phase,
        "draft": page.draft,
        "stage": page.stage,
        "voice": make_voice(sight),
        "regions": regions,
        "drawn": [region.id for region in regions],
        "talk": page.talk,
        "watching": page.watching,
        "new_events": lambda: page.new_events[::-1],
        "own_steps": lambda: page.own_steps,
        "waiting": waiting,
        "next_table": lambda: next((other for other in waiting() if other != table), None),
        "token": revisions.make_token(sight),
        "poll_seconds": _get_poll_seconds(sight),
    }
    for build in dict.fromkeys(build for region in regions for build in region.context):
        context |= build(page)
    return context


def _get_poll_seconds(sight: VisibleTable) -> float:
    table = sight.table
    if table.is_practice and table.is_running and sight.is_seated:
        return PRACTICE_POLL_SECONDS
    return POLL_SECONDS[Pace(table.pace) if table.status in UNFINISHED else Pace.OFFICIAL]
