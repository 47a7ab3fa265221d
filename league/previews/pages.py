"""Each page's preview. To add one, write its function and list it in `DESCRIBERS`.

A function gets the page's query and its route's arguments, and no member, so that it can tell
only what a visitor may see. It raises `NotFound` or `Http404` for anything else.
"""

from collections.abc import Callable
from contextlib import suppress
from urllib.parse import unquote

from django.contrib.auth.models import AnonymousUser
from django.http import Http404, QueryDict
from django.shortcuts import get_object_or_404
from django.urls import resolve, reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.exceptions import NotFound
from games.identity.models import NewsPost, Page
from games.moderation.models import HouseRules
from games.tables import access, damage, faults, plugins
from games.tables.models import Status
from games.tables.rendering.names import name_table
from games.tables.rendering.results import list_placings, word_winners
from games.tables.rendering.sentences import TextRenderer
from games.tables.sight import VisibleTable
from league.common.pagination import read_number
from league.common.tags import when
from league.home.markup import summarise
from league.nights.models import Night
from league.previews.preview import MAX_ROWS, Preview, Row
from league.standings.scope import Scope
from league.standings.views.standings import list_lines


def describe_page(address: str) -> Preview | None:
    """For a path with its query. None if the page has no preview but the league's own."""
    path, _mark, query = address.partition("?")
    if not unquote(address).isprintable():  # PostgreSQL raises an error at a NUL.
        return None
    try:
        route = resolve(unquote(path))
        describe = DESCRIBERS.get(route.view_name)
        return describe(QueryDict(query), **route.kwargs) if describe else None
    except (Http404, NotFound):
        return None


def describe_table(_query: QueryDict, table_id: str) -> Preview:
    # With no invitation, even if the link has one.
    sight = access.get_visible_table(AnonymousUser(), table_id)
    table, game = sight.table, _name_game(sight.table)
    terms = [table.get_pace_display(), _("Ranked") if table.ranked else _("Unranked")]
    facts = _describe_state(sight), " · ".join([game, *terms] if table.name else terms)
    return Preview(table.get_absolute_url(), game, name_table(table), facts, _list_players(sight))


def describe_replay(query: QueryDict, table_id: str) -> Preview:
    """One moment, if the link names one, and else the table."""
    sight = access.get_visible_table(AnonymousUser(), table_id)
    table, number = sight.table, read_number(query.get("moment", ""))
    ruleset = plugins.find_working(table)
    if number and ruleset and table.result:
        with suppress(faults.Broken), faults.contain_faults(table_id, pause=False):
            replay, say = (
                plugins.get_web_half(ruleset).replay(sight),
                TextRenderer(sight.sitters).say,
            )
            if found := replay.number_passages().get(number):
                frame, passage = replay.frames[found[0]], found[1]
                path = reverse("replay", args=[table_id], query={"moment": number})
                facts = say(passage.sentence), f"{name_table(table)} · {say(frame.title)}"
                title = say(passage.turning_point or frame.title)
                return Preview(path, _("Replay"), title, facts)
    return describe_table(query, table_id)


def _describe_state(sight: VisibleTable) -> str:
    table, say = sight.table, TextRenderer(sight.sitters).say
    if table.status == Status.OPEN and (free := table.seats - len(sight.players)):
        if table.is_reserved:
            return _("Waiting for its players")
        return ngettext("%d seat is free", "%d seats are free", free) % free
    if table.status == Status.RUNNING and table.phase:
        return say(table.phase.title)
    if table.status == Status.FINISHED and table.result:
        return say(word_winners(sight))
    return table.get_status_display()


def _list_players(sight: VisibleTable) -> tuple[Row, ...]:
    table = sight.table
    if table.status != Status.FINISHED or table.result is None:
        known = sight.players if table.dealt_at or not table.anonymous else []
        return tuple(Row(each.name, each.gambler_number) for each in known)
    return tuple(
        Row(
            each.sitter.name,
            each.sitter.gambler_number,
            "" if table.result.side else str(each.place),
            each.chips if table.ranked else None,
            each.won,
        )
        for each in list_placings(sight)
    )


def describe_night(_query: QueryDict, night_id: int) -> Preview:
    night = get_object_or_404(Night, pk=night_id)
    with timezone.override(HouseRules.current().zone):
        hour = when(night.starts_at)
    terms = f"{night.get_pace_display()} · " + _("Tables of %d") % night.table_size
    facts = (hour, terms) if night.is_coming else (hour, night.get_status_display(), terms)
    title = _("%s night") % _name_game(night)
    return Preview(night.get_absolute_url(), _("League night"), title, facts)


def describe_standings(query: QueryDict) -> Preview:
    scope = Scope.named(query.get("season"), query.get("game"))
    lines, path = list_lines(scope), f"{reverse('standings')}?{scope.query}".removesuffix("?")
    rows = tuple(
        Row(each.username, each.gambler_number, str(each.rank), each.chips)
        for each in lines[:MAX_ROWS]
    )
    title = _("Final table") if scope.is_final else _("Standings")
    return Preview(path, title, title, (str(scope),), rows, lines.count())


def describe_post(_query: QueryDict, post_id: int) -> Preview:
    post = get_object_or_404(NewsPost, pk=post_id)
    return Preview(post.get_absolute_url(), _("News"), post.title, (post.summary,))


def describe_league_page(_query: QueryDict, slug: str) -> Preview:
    page = get_object_or_404(Page, slug=slug)
    return Preview(page.get_absolute_url(), _("The league"), page.title, (summarise(page.html),))


def _name_game(row: damage.Titled) -> str:
    return TextRenderer().say(damage.read_title(row))


DESCRIBERS: dict[str, Callable[..., Preview]] = {
    "table": describe_table,
    "replay": describe_replay,
    "night": describe_night,
    "standings": describe_standings,
    "news-post": describe_post,
    "league-page": describe_league_page,
}
