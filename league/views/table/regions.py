"""The regions of a table's page: what each one depends on, and its context.

An open page is sent only the regions whose version has changed. The browser sees each version, so
it is made only of what the viewer may know.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from django.conf import settings
from django.contrib.messages import get_messages
from django.utils import timezone

from games.exceptions import ActionError
from games.moderation import permissions
from games.tables import plugins
from games.tables.actions import reserving, seating
from games.tables.hooks import get_hooks
from games.tables.models import IN_PLAY, Pace, Status
from games.tables.plain.facts import make_title
from games.tables.rendering.results import list_placings
from games.tables.timing import deadlines, proposals
from league.views.table import ending, moments
from league.views.table.table_page import TablePage, make_version

Builder = Callable[[TablePage], dict[str, object]]


@dataclass(frozen=True)
class Region:
    id: str
    """Of the template's root."""
    template: str
    version: Callable[[TablePage], object]
    """Gives facts that differ whenever the region would."""
    context: Sequence[Builder] = ()
    """These run only if the region is drawn."""
    uses_stage: bool = False
    """There is a stage only if the game has changed, so such a region changes with nothing else."""
    within: str = ""
    """The region whose template includes this one, and which is listed before it."""
    seat: int | None = None


def follow_everything(page: TablePage) -> object:
    return page.sight.table.revision, page.own_revision, page.sight.deadline


def _follow_part(part: str, page: TablePage) -> object:
    """A game may say what its part depends on."""
    versions = page.stage.scene.versions if page.stage else {}
    if part not in versions:
        return page.game_version
    return repr(versions[part]), page.sight.table.status, page.people


def _follow_bar(page: TablePage) -> object:
    sight, table, stage = page.sight, page.sight.table, page.stage
    duty = sight.todo, sight.task is None
    clock = table.stored_phase, table.status, sight.deadline, table.time_left
    return duty, clock, page.people, stage and (stage.scene.tracks, stage.guidance)


def _follow_duty(page: TablePage) -> object:
    sight, scene = page.sight, page.stage and page.stage.scene
    said = scene and (scene.is_on_felt, scene.silence, scene.waiting)
    return _follow_absence(page), _follow_bar(page), sight.ready, sight.task, said


def _follow_onward(page: TablePage) -> object:
    sight, table, scene = page.sight, page.sight.table, page.stage and page.stage.scene
    if table.status not in IN_PLAY or not scene:
        return page.game_version
    ready = sight.can_be_ready, sight.ready, sight.is_ready_cleared, sight.ready_count
    buttons = table.status, scene.button, scene.armed_button
    undone = sight.todo and (True, scene.undone)
    is_following = page.watching and page.watching.is_following
    return _follow_phase_key(page), ready, buttons, undone, is_following


def _follow_felt(page: TablePage) -> object:
    order = [chair.seat for chair in page.chairs]
    if page.stage is None:
        return order
    scene = page.stage.scene
    form = scene.seats_form and (scene.seats_form, _follow_phase_key(page))
    return order, scene.is_on_felt, form, page.stage.centre


def _follow_chair(seat: int, page: TablePage) -> object:
    return [(chair.plate, chair.controls) for chair in page.chairs if chair.seat == seat]


def _follow_notes(page: TablePage) -> object:
    sight = page.sight
    if sight.table.phase is None:
        return page.game_version
    return _follow_absence(page), page.stage is None, sight.mine and sight.mine.is_absent


def _follow_absence(page: TablePage) -> object:
    sight, table = page.sight, page.sight.table
    lapses_at = table.proposal_lapses_at
    proposal = lapses_at, table.proposed_days, lapses_at and lapses_at > timezone.now()
    pause = table.status, table.resumes_at, table.agreed_pauses, sight.deadline is None
    return proposal, pause, page.people, sight.is_still_in, sight.can_extend


def _follow_more(page: TablePage) -> object:
    is_playing = page.sight.table.status in IN_PLAY and not page.sight.is_host
    return _follow_absence(page) if is_playing else follow_everything(page)


def _follow_messages(page: TablePage) -> object:
    """A message stays until the next change."""
    has_any = bool(page.draft.problem or get_messages(page.request))
    return has_any and follow_everything(page)


def _follow_tabs(page: TablePage) -> object:
    scene = page.stage and page.stage.scene
    has_diary = page.talk.confessional is not None
    return has_diary, scene and (scene.study_title, scene.confessional_template)


def _follow_unread(page: TablePage) -> object:
    """Not the counts, which a script lowers as it marks posts read."""
    return page.talk.bookmarks


def _follow_moments(page: TablePage) -> object:
    table = page.sight.table
    return page.event_count, table.status, table.running_since, page.people


def _follow_phase_key(page: TablePage) -> object:
    return (page.sight.table.stored_phase or {}).get("key")


def _follow_extension(page: TablePage) -> object:
    return page.sight.can_extend and _follow_phase_key(page)


def _build_felt_context(page: TablePage) -> dict[str, object]:
    return {"chairs": page.chairs}


def _build_log_context(page: TablePage) -> dict[str, object]:
    return {"events": lambda: page.sight.events(0, page.event_count)[::-1]}


def _build_notes_context(page: TablePage) -> dict[str, object]:
    sight, mine = page.sight, page.sight.mine
    was_absent = mine is not None and mine.is_absent and sight.is_still_in
    return {
        "placings": list_placings(sight),
        "was_absent": was_absent and Pace(sight.table.pace).closes_early,
    }


def _build_seating_context(page: TablePage) -> dict[str, object]:
    request, sight = page.request, page.sight
    table, taken = sight.table, len(sight.players)
    ruleset = plugins.find_working(table)
    people = [player for player in sight.players if not player.bot_level]
    unreserved = table.seats - taken - len(sight.awaited)
    is_awaited = request.user.get_username() in sight.awaited
    link = settings.SITE_URL + table.get_absolute_url()
    chosen = ruleset.options_type.model_fields if ruleset and not table.is_hosted else {}
    return {
        "has_rules": ruleset is not None,
        "switches": [
            option.title or make_title(name)
            for name, option in chosen.items()
            if table.options.get(name) is True
        ],
        "is_host": table.status == Status.OPEN
        and (sight.is_host or table.host_id == request.user.pk),
        "can_start": table.status == Status.OPEN
        and ruleset
        and people
        and taken in table.seat_counts
        and table.may_start,
        "can_fill": people
        and unreserved > 0
        and not (table.ranked or table.is_hosted or table.people_only),
        "free_seats": table.seats - taken,
        "unreserved_seats": unreserved,
        "is_awaited": is_awaited,
        "may_sit": is_awaited or unreserved > 0,
        # Keyed by name, so that an open question never passes to another player's row.
        "guest_list": lambda: [
            (make_version(name), name)
            for name in (*(each.name for each in people), *sight.awaited)
            if name != request.user.get_username()
        ],
        "link": f"{link}?invitation={sight.invitation}" if sight.invitation else link,
    }


def _build_absence_context(page: TablePage) -> dict[str, object]:
    sight, table = page.sight, page.sight.table
    proposal = proposals.get_open_proposal(table, sight.sitters, timezone.now())
    return {
        "extension": deadlines.describe_span(table.day),
        "proposal": proposal,
        "bar_to_seat": _find_bar_to_seat(page),
        "proposed": deadlines.describe_span(proposal.length) if proposal else "",
        "pauses": [
            (days, deadlines.describe_span(days * table.day))
            for days in range(1, proposals.count_pause_days_left(table) + 1)
        ],
        "may_deal": sight.mine is None and permissions.may_deal(page.request.user, table.pk),
    }


def _find_bar_to_seat(page: TablePage) -> str:
    """Why the viewer could not take a seat that is on offer."""
    user, sight = page.request.user, page.sight
    if sight.on_offer and user.is_authenticated:
        try:
            get_hooks().admit_volunteer(user, sight.table)
            # The table's own people are shown the link to invite a substitute instead.
            if not (sight.mine or sight.invitation):
                reserving.require_not_removed(sight.table, user)
                get_hooks().admit_beside(user, sight.table)
                seating.check_admission(sight.table, user)
        except ActionError as refusal:
            return str(refusal)
    return ""


def _build_onward_context(page: TablePage) -> dict[str, object]:
    if page.sight.table.status in IN_PLAY:
        return {}
    return _build_seating_context(page) | ending.build_context(page)


def _on_stage(
    id: str, template: str, version: Callable[[TablePage], object], *context: Builder, **more: Any
) -> Region:
    return Region(id, template, version, context, uses_stage=True, **more)


REGIONS = [
    Region("title", "table/title.html", lambda page: page.sight.task is None),
    _on_stage("phase", "table/phase.html", _follow_bar),
    _on_stage("duty", "table/duty.html", _follow_duty, within="phase"),
    _on_stage("felt", "table/felt.html", _follow_felt, _build_felt_context),
    _on_stage(
        "table-notes",
        "table/notes.html",
        _follow_notes,
        _build_notes_context,
        _build_log_context,
        ending.build_context,
        _build_seating_context,
        _build_absence_context,
    ),
    Region("moments", "table/moments.html", _follow_moments, [moments.build_context]),
    _on_stage("play", "table/play.html", partial(_follow_part, "play")),
    Region("alerts", "table/alerts.html", _follow_messages),
    _on_stage("onward", "table/onward.html", _follow_onward, _build_onward_context),
    _on_stage("tabs", "table/tabs.html", _follow_tabs),
    Region("talk-unread", "table/talk_unread.html", _follow_unread, within="tabs"),
    Region("diary-unread", "table/diary_unread.html", _follow_unread, within="tabs"),
    _on_stage("study", "table/study.html", partial(_follow_part, "study")),
    # New events are added to it, so it is seldom drawn again.
    Region("log", "table/log.html", lambda page: page.people, [_build_log_context]),
    Region("talk", "table/talk.html", lambda page: page.talk.version),
    _on_stage("entries", "table/entries.html", partial(_follow_part, "confessional")),
    Region("confessions", "table/diary.html", lambda page: page.talk.diary_version),
    Region(
        "more", "table/more.html", _follow_more, [_build_seating_context, _build_absence_context]
    ),
    Region("extension-phase", "table/extension_phase.html", _follow_extension, within="more"),
]


@cache
def list_regions(seats: int) -> list[Region]:
    """Each chair is one too, so that a call redraws only its own seat."""
    chairs = (
        _on_stage(
            f"chair-{seat}",
            "table/chairs.html",
            partial(_follow_chair, seat),
            _build_felt_context,
            within="felt",
            seat=seat,
        )
        for seat in range(seats)
    )
    return [*REGIONS, *chairs]
