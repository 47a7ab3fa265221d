"""A finished game's replay: each frame's passages, with what was said in between."""

from dataclasses import dataclass
from datetime import datetime

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from games.exceptions import Conflict
from games.tables import access, faults
from games.tables.rendering.results import list_placings
from games.tables.sight import VisibleTable
from games.tables.web_half import Passage, Replay
from games.talk import rooms, threads
from games.talk.rooms import Kind, Room
from games.talk.threads import Span, VisiblePost
from league.common.charts import LineChart
from league.common.pagination import read_number
from league.views.table.stage import find_web_half

ENTRIES_ON_A_PAGE = 120
# In this order among those of one instant: a post can only have come before the step.
POST, PASSAGE = 0, 1
Entry = tuple[datetime, int, int]
"""Its time, its kind, and a post's id or a passage's number."""


@dataclass(frozen=True)
class Said:
    room: Room
    post: VisiblePost


@dataclass(frozen=True)
class Told:
    number: int
    passage: Passage
    quotes: list[Said]
    """At a turning point: the last that its player had said at the table, and in their diary."""


def replay(request: HttpRequest, table_id: str) -> HttpResponse:
    sight = access.get_visible_table(request.user, table_id)
    if sight.table.result is None:
        raise Conflict(_("A game can be replayed once it has finished."), "not_finished")
    moment = read_number(request.GET.get("moment", ""))
    with faults.contain_faults(table_id, pause=False):
        half = find_web_half(sight)
        if half is None:
            raise Conflict(
                _("This game is not installed now. Its table still shows its log."), "not_installed"
            )
        told = half.replay(sight)
        numbered = told.number_passages()
        wanted = numbered[moment][0] + 1 if moment in numbered else request.GET.get("step")
        step = Paginator(told.frames, 1).get_page(wanted)
        inner = {"sight": sight, "view": sight.view, **step[0].context}
        frame = render_to_string(half.templates("frame"), inner, request)
    passages = {n: each for n, (index, each) in numbered.items() if index == step.number - 1}
    span = _find_span(sight, told, step.number - 1)
    page = _choose_page(request, span, passages, moment)
    context = {
        "sight": sight,
        "table": sight.table,
        "replay": told,
        "step": step,
        "frame": frame,
        "page": page,
        "story": _tell(sight, span, page, passages),
        "moment": moment,
        "turning_points": [(n, each) for n, (_at, each) in numbered.items() if each.turning_point],
        "chart": LineChart(told.series, step.number),
        "placings": list_placings(sight),
    }
    return render(request, "table/replay.html", context)


def _find_span(sight: VisibleTable, told: Replay, index: int) -> Span:
    """A frame has the posts up to its last passage. The last frame has all that remain."""
    ends = [max((each.at for each in frame.story), default=None) for frame in told.frames]
    after = max(filter(None, ends[:index]), default=sight.table.created_at)
    until = None if index == len(ends) - 1 else ends[index] or after
    public = [room for room in rooms.list_rooms(sight).values() if room.is_public]
    return Span(sight.table, public, after if any(ends[:index]) else None, until)


def _choose_page(
    request: HttpRequest, span: Span, passages: dict[int, Passage], moment: int
) -> Page[Entry]:
    entries = sorted(
        [(at, POST, pk) for at, pk in threads.list_times(span)]
        + [(passage.at, PASSAGE, number) for number, passage in passages.items()]
    )
    pages = Paginator(entries, ENTRIES_ON_A_PAGE)
    if moment not in passages:
        return pages.get_page(request.GET.get("page"))
    return pages.page(entries.index((passages[moment].at, PASSAGE, moment)) // pages.per_page + 1)


def _tell(
    sight: VisibleTable, span: Span, page: Page[Entry], passages: dict[int, Passage]
) -> list[Said | Told]:
    posts = threads.get_posts(span, [pk for _at, kind, pk in page if kind == POST])
    story: list[Said | Told] = []
    for _at, kind, key in page:
        if kind == PASSAGE:
            story.append(Told(key, passages[key], _quote(sight, passages[key], story)))
        elif key in posts:  # A dealer may have hidden it just now.
            story.append(Said(*posts[key]))
    return story


def _quote(sight: VisibleTable, passage: Passage, so_far: list[Said | Told]) -> list[Said]:
    if not passage.turning_point:
        return []
    accounts = {sitter.account for sitter in sight.sitters if sitter.seat == passage.seat}
    own = [each for each in so_far if isinstance(each, Said) and each.post.account in accounts]
    latest = {each.room.kind: each for each in own}
    return [latest[kind] for kind in (Kind.TABLE, Kind.CONFESSIONAL) if kind in latest]
