"""The regions of a table's page: what each one depends on, and its context.

An open page is sent only the regions whose version has changed. The browser sees each version, so
it is made only of what the viewer may know.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.conf import settings
from django.contrib.messages import get_messages
from django.utils import timezone

from games.moderation import permissions
from games.tables import plugins
from games.tables.models import Pace, Status
from games.tables.plain.facts import make_title
from games.tables.rendering.results import list_placings
from games.tables.timing import deadlines, proposals
from league.views.table import ending, moments
from league.views.table.stage import arrange_seats
from league.views.table.table_page import TablePage

Builder = Callable[[TablePage], dict[str, object]]


def follow_everything(page: TablePage) -> object:
    return page.sight.table.revision, page.own_revision, page.sight.deadline


def follow_game(page: TablePage) -> object:
    return page.game_version


@dataclass(frozen=True)
class Region:
    id: str
    """Of the template's root, which is always there."""
    template: str
    version: Callable[[TablePage], object] = follow_everything
    """Its `repr` differs whenever the region would. It is asked for at every update."""
    context: Sequence[Builder] = ()
    """These run only if the region is drawn."""
    stage: Sequence[str] = ()
    """What it needs of the stage: "scene", or any of `stage.VITAL_PARTS`."""


def _follow_messages(page: TablePage) -> object:
    """A message stays until the next change."""
    has_any = bool(page.draft.problem or get_messages(page.request))
    return has_any and follow_everything(page)


def _follow_names(page: TablePage) -> object:
    return [(each.name, each.seat, each.has_left) for each in page.sight.sitters]


def _follow_tabs(page: TablePage) -> object:
    return page.game_version, page.talk.bookmarks


def _follow_study(page: TablePage) -> object:
    sight, table = page.sight, page.sight.table
    ruleset = plugins.list_working().get((table.game, table.version))
    if ruleset is None or plugins.get_web_half(ruleset).study_follows_play:
        return follow_game(page)
    return table.status, sight.is_damaged, _follow_names(page), sight.mine and sight.mine.notes


def _follow_onward(page: TablePage) -> object:
    """An answer to "Same again" is no event."""
    return follow_everything(page) if page.sight.table.ended_at else follow_game(page)


def _follow_log(page: TablePage) -> object:
    table = page.sight.table
    return page.event_count, table.status, table.running_since, _follow_names(page)


def _build_felt_context(page: TablePage) -> dict[str, object]:
    return {"chairs": arrange_seats(page.sight, page.stage)}


def _build_log_context(page: TablePage) -> dict[str, object]:
    return {"events": page.events[::-1]}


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
    ruleset = plugins.list_working().get((table.game, table.version))
    people = [player for player in sight.players if not player.bot_level]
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
        "can_fill": people and taken < table.seats and not (table.ranked or table.is_hosted),
        "free_seats": table.seats - taken,
        "link": f"{link}?invitation={sight.invitation}" if sight.invitation else link,
    }


def _build_talk_context(page: TablePage) -> dict[str, object]:
    return {"talk": page.talk}


def _build_absence_context(page: TablePage) -> dict[str, object]:
    sight, table = page.sight, page.sight.table
    proposal = proposals.get_open_proposal(table, sight.sitters, timezone.now())
    return {
        "extension": deadlines.describe_span(table.day),
        "proposal": proposal,
        "proposed": deadlines.describe_span(proposal.length) if proposal else "",
        "pauses": [
            (days, deadlines.describe_span(days * table.day))
            for days in range(1, proposals.count_pause_days_left(table) + 1)
        ],
        "may_deal": sight.mine is None and permissions.may_deal(page.request.user, table.pk),
    }


REGIONS = [
    Region("title", "table/title.html", lambda page: page.sight.task is None),
    Region("phase", "table/phase.html", follow_game, stage=["scene"]),
    Region("felt", "table/felt.html", follow_game, [_build_felt_context], ["centre", "at_seats"]),
    Region(
        "table-notes",
        "table/notes.html",
        context=[
            _build_notes_context,
            ending.build_context,
            _build_log_context,
            _build_seating_context,
            _build_absence_context,
        ],
        stage=["scene"],
    ),
    Region("moments", "table/moments.html", _follow_log, [moments.build_context]),
    Region("play", "table/play.html", follow_game, stage=["play"]),
    Region("alerts", "table/alerts.html", _follow_messages),
    Region(
        "onward",
        "table/onward.html",
        _follow_onward,
        [_build_seating_context, ending.build_context],
        ["scene"],
    ),
    Region("tabs", "table/tabs.html", _follow_tabs, [_build_talk_context], ["scene"]),
    Region("study", "table/study.html", _follow_study, stage=["scene"]),
    # New events are added to it, so it is seldom drawn again.
    Region("log", "table/log.html", _follow_names, [_build_log_context]),
    Region("talk", "table/talk.html", lambda page: page.talk.version, [_build_talk_context]),
    Region("entries", "table/entries.html", follow_game, stage=["scene"]),
    Region(
        "confessions",
        "table/diary.html",
        lambda page: page.talk.diary_version,
        [_build_talk_context],
    ),
    Region("more", "table/more.html", context=[_build_seating_context, _build_absence_context]),
]
