"""The league's part of the front page. It is the same for all, so each process keeps it briefly."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.core.cache import caches
from django.db.models import F, Q
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import get_language

from accounts.models import Someone
from games.identity.current import get_identity
from games.moderation.models import HouseRules
from games.tables import access
from games.tables.models import Status
from league.competitions.models import Cup
from league.home import news
from league.nights.models import Night
from league.standings import seasons
from league.standings.models import Season
from league.standings.scope import Scope
from league.standings.views.standings import list_lines

POSTS = 3
LEADERS = 5
SEASONS = 3
CUPS = 3
GAMES = 3
# More are drawn than are shown, since a member's own are left out.
GAMES_DRAWN = 8


@dataclass(frozen=True)
class Front:
    """Its parts, as HTML."""

    news: str
    night: str
    standings: str
    games: dict[str, str]
    """By the table's id."""


def build_context(user: Someone, own_tables: Collection[str] = ()) -> dict[str, Any]:
    front = _draw() if user.is_authenticated and user.is_dealer else _get_kept()
    others = [row for table_id, row in front.games.items() if table_id not in own_tables]
    return {"front": front, "games_to_watch": others[:GAMES]}


def _get_kept() -> Front:
    key = f"front:{get_language()}:{get_identity().version}"
    front = caches["template_fragments"].get_or_set(key, _draw, settings.FRONT_PAGE_SECONDS)
    assert isinstance(front, Front)
    return front


def _draw() -> Front:
    """As a visitor may see it, and in the league's time zone, so that one drawing serves all."""
    nights = Night.objects.filter(status=Night.Status.COMING).order_by("starts_at", "pk")
    with timezone.override(HouseRules.current().zone):
        return Front(
            render_to_string("front/news.html", {"posts": _choose_posts()}),
            render_to_string("front/night.html", {"night": nights.first()}),
            render_to_string("front/league.html", _build_standings_context()),
            _draw_games(),
        )


def _choose_posts() -> list[Any]:
    """However many are pinned, the newest is shown too."""
    posts = [*news.list_posts()[:POSTS]]
    if len(posts) == POSTS and posts[-1].is_pinned:
        posts += news.list_posts().filter(is_pinned=False)[:1]
    return posts


def _build_standings_context() -> dict[str, Any]:
    season = seasons.find_latest_season(timezone.localdate())
    scope = Scope(season if season and not season.closed_at else None)
    won = Season.objects.filter(champions__isnull=False).distinct().order_by("-starts_on")
    cups = _list_cups()
    return {
        "cups": [cup for cup in cups if not cup.ended_at][:CUPS],
        "cups_won": [cup for cup in cups if cup.ended_at and cup.champions.all()][:CUPS],
        "scope": scope,
        "leaders": [line for line in list_lines(scope)[:LEADERS] if line.score > 0],
        "seasons": [*won.prefetch_related("champions")[:SEASONS]],
    }


def _list_cups() -> list[Cup]:
    """Play-offs only while they run: their champion is shown as the season's."""
    shown = Q(status=Cup.Status.RUNNING) | (Q(season=None) & ~Q(status=Cup.Status.CANCELLED))
    cups = Cup.objects.filter(shown).order_by(
        F("ended_at").desc(nulls_first=True), "-status", "starts_at"
    )
    return [*cups.prefetch_related("champions")[: 3 * CUPS]]


def _draw_games() -> dict[str, str]:
    """The dealers' tables first, then the ranked, and the newest of each."""
    visitor = AnonymousUser()
    running = access.list_visible(visitor).filter(status=Status.RUNNING, is_practice=False)
    chosen = running.order_by("-by_dealer", "-ranked", "-created_at", "pk").only("pk")
    return {
        sight.table.pk: render_to_string("front/game.html", {"sight": sight, "table": sight.table})
        for sight in access.get_visible_tables(visitor, [*chosen[:GAMES_DRAWN]])
    }
