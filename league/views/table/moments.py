"""A table's moments and news, and the page that replays a moment."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.engine.events import YOU_ARE_OUT, YOU_MISSED
from games.engine.phrases import phrase
from games.exceptions import NotFound
from games.notices import inbox
from games.tables import access, faults, news
from games.tables.models import Status
from games.tables.moments import Beat, Line, Mark, Moment
from games.tables.rendering.results import word_winners
from games.tables.rendering.sentences import HtmlRenderer
from games.tables.sight import VisibleEvent, VisibleTable
from league.views.table import crowd
from league.views.table.stage import find_web_half
from league.views.table.table_page import TablePage

# The end is no event, so it has a number of its own, after any log's last.
THE_END = 1_000_000
# Someone who has missed more is played only the latest. The rest are in the news.
MAX_LONG, MAX_BRIEF, MAX_CUED = 3, 2, 40

Described = tuple[VisibleEvent, Moment]


@dataclass(frozen=True)
class Cue:
    """A moment in its place: `number` is its event's."""

    number: int
    html: str


def build_context(page: TablePage) -> dict[str, object]:
    """Also records the visit."""
    sight = page.sight
    kinds, old = sight.event_kinds, news.count_old_news(sight)
    watched = _count_watched(page)
    cued = [number for number in _list_cued(sight) if number > min(watched, old)][-MAX_CUED:]
    latest = {kind: number for number, kind in enumerate(kinds, 1)}
    pinned = [latest[kind] for kind in (YOU_MISSED, YOU_ARE_OUT) if kind in latest]
    events = sight.pick_events({*cued, *pinned, *range(old + 1, len(kinds) + 1)})

    missed = news.record_visit(sight, events)[::-1]
    inbox.mark_reminder_read(sight)
    # A substitute is played nothing from before they sat down.
    since = sight.mine.joined_at if sight.mine else sight.table.created_at
    wanted = [each for each in events if each.number in cued and each.at >= since]
    moments = [*_describe_moments(sight, wanted)]
    cues = _list_latest_cues(sight, [pair for pair in moments if pair[0].number > watched])
    if watched < THE_END and (ending := _cue_the_end(sight)):
        cues.append(ending)
    return {
        "cues": cues,
        "setbacks": [event for event in events if event.is_pinned],
        **_sort_news(sight, missed, moments),
    }


@require_safe
def replay_moment(request: HttpRequest, table_id: str) -> HttpResponse:
    """The latest, or the one whose `details` are named."""
    sight = access.get_visible_table(request.user, table_id)
    wanted = request.GET.get("of")
    for event, moment in _describe_moments(sight, sight.pick_events(_list_cued(sight))):
        is_wanted = not wanted or moment.details == wanted
        if is_wanted and (cue := _cue(sight, moment, event, in_full=True)):
            context = {"sight": sight, "table": sight.table, "cue": cue}
            return render(request, "table/moment_page.html", context)
    raise NotFound(_("There is no such moment to replay."))


def _count_watched(page: TablePage) -> int:
    """Nothing is stored for someone with no seat, who is played what happens before their eyes."""
    sight, ended_at = page.sight, page.sight.table.ended_at
    if sight.mine and sight.is_seated:
        return sight.mine.watched
    is_live = page.held and (not ended_at or any(each.at == ended_at for each in page.new_events))
    return page.held_events if is_live else THE_END


def _sort_news(
    sight: VisibleTable, missed: Sequence[VisibleEvent], moments: Sequence[Described]
) -> dict[str, object]:
    """The viewer's outcomes lead, then what they alone were told, then whatever names them."""
    missed = [event for event in missed if not event.is_pinned]
    lead = [
        said
        for event, moment in moments
        if moment.outcome and (moment.tone or moment.figure) and event in missed
        if (said := _word_outcome(sight, event, moment))
    ]
    own = [event for event in missed if event.private]
    own += [each for each in missed if not each.private and sight.seat in {*each.sentence.seats()}]
    first = own if own or lead else missed[:1]
    return {
        "lead_news": [*lead, *(event.html for event in first)],
        "other_news": [event for event in missed if event not in first],
    }


def _word_outcome(sight: VisibleTable, event: VisibleEvent, moment: Moment) -> SafeString | None:
    say = HtmlRenderer(sight.sitters, event.at).say
    with _contain_faults(sight):
        return mark_safe(f"<b>{say(moment.outcome)} {say(moment.figure)}</b>")
    return None


def _list_cued(sight: VisibleTable) -> list[int]:
    """The numbers of the events that may have a moment."""
    wanted = {YOU_ARE_OUT}
    with _contain_faults(sight):
        if half := find_web_half(sight):
            wanted.update(half.moment_kinds)
    return [number for number, kind in enumerate(sight.event_kinds, 1) if kind in wanted]


def _list_latest_cues(sight: VisibleTable, moments: Sequence[Described]) -> list[Cue]:
    long = [pair for pair in moments if pair[1].outcome][:MAX_LONG]
    brief = [pair for pair in moments if not pair[1].outcome][:MAX_BRIEF]
    cues = (_cue(sight, moment, event) for event, moment in (*long, *brief))
    return sorted(filter(None, cues), key=lambda cue: cue.number)


def _describe_moments(sight: VisibleTable, events: Sequence[VisibleEvent]) -> Iterator[Described]:
    """Newest first."""
    for event in reversed(events):
        moment = None
        with _contain_faults(sight):
            if (half := find_web_half(sight)) and event.kind in half.moment_kinds:
                index = sight.event_kinds[: event.number - 1].count(event.kind)
                described = half.moment(sight, event, index)
                if not isinstance(described, Moment | None):
                    raise TypeError
                moment = described
        if moment := moment or _describe_going_out(sight, event):
            yield event, moment


def _describe_going_out(sight: VisibleTable, event: VisibleEvent) -> Moment | None:
    if event.kind != YOU_ARE_OUT or sight.table.phase is None:
        return None
    beat = Beat(seat=sight.seat, verdict=phrase("Out"), tone="bad")
    lines = [Line(phrase("You can stay and watch the rest of the game."))]
    return Moment(phrase("Going out"), [beat], event.sentence, "bad", lines=lines)


def _cue_the_end(sight: VisibleTable) -> Cue | None:
    result = sight.table.result
    if result is None or sight.table.status != Status.FINISHED:
        return None
    marks = [Mark(result.winners, phrase("Winner"), "good")]
    beat = Beat(marks=marks, verdict=word_winners(sight), tone="good" if result.winners else "")
    return _cue(sight, Moment(phrase("The end"), [beat]), None)


def _cue(
    sight: VisibleTable, moment: Moment, event: VisibleEvent | None, in_full: bool = False
) -> Cue | None:
    number = event.number if event else THE_END
    context = {
        "sight": sight,
        "moment": moment,
        "number": number,
        "in_full": in_full,
        "is_end": event is None,
        "said_at": event and event.at,
    }
    with _contain_faults(sight):
        context["moment"] = crowd.add_outcome(sight, moment)
    with _contain_faults(sight):
        return Cue(number, render_to_string("table/moment.html", context))
    return None


@contextmanager
def _contain_faults(sight: VisibleTable) -> Iterator[None]:
    """A player can move without moments, so a plugin's fault in one pauses nothing."""
    with suppress(faults.Broken), faults.contain_faults(sight.table.pk, pause=False):
        yield
