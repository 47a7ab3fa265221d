"""The table's page, whole or as an update to one that is open, and the poll."""

import re
from functools import cache
from hashlib import blake2b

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
from league.views.table.regions import REGIONS, Region
from league.views.table.stage import build_stage
from league.views.table.table_page import Draft, TablePage

POLL_SECONDS = {Pace.LIVE: 1.5, Pace.BRISK: 10, Pace.OFFICIAL: 30}
PRACTICE_POLL_SECONDS = 0.5
# Who is looking, how many events they hold, and each region's version in the order of REGIONS.
VERSIONS = re.compile(r"(\w+)-([0-9]{1,6})-([\w.]+)")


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
    regions, versions = _list_changed(page)
    if parts := {part for region in regions for part in region.stage}:
        page.stage = build_stage(request, sight, draft.typed, draft.preview, parts)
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
        page.held_events = int(held[2])
        ids = (region.id for region in REGIONS)
        page.held = dict(zip(ids, held[3].split("."), strict=False))
    return page


def _list_changed(page: TablePage) -> tuple[list[Region], str]:
    """The regions to draw, and the versions that the page will then hold."""
    versions = {region.id: _digest(region.version(page)) for region in REGIONS}
    changed = [region for region in REGIONS if versions[region.id] != page.held.get(region.id)]
    return changed, f"{_describe_viewer(page)}-{page.event_count}-{'.'.join(versions.values())}"


def _describe_viewer(page: TablePage) -> str:
    """Once any of this has changed, nothing that the page holds is of use."""
    sight, user = page.sight, page.request.user
    who = getattr(user, "gambler_number", None), sight.viewer, sight.is_seated
    reads = translation.get_language(), timezone.get_current_timezone_name()
    return _digest((who, reads, page.request.GET.urlencode(), len(REGIONS)))


def _digest(version: object) -> str:
    return blake2b(repr(version).encode(), digest_size=5).hexdigest()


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
        "regions": regions,
        "drawn": [region.id for region in regions],
        "new_events": page.new_events[::-1],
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
