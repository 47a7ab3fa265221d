"""A season's play-offs: the cup that it has from the day that it chooses them."""

from contextlib import suppress
from datetime import date, timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.exceptions import Conflict, NotFound
from league.competitions.models import Cup
from league.standings import scope, seasons
from league.standings.models import Season

# A whole day after the last, for the dealers' corrections.
CLOSES_AFTER = timedelta(days=2)
HAS_PLAY_OFFS = Q(title_rule=Season.TitleRule.PLAY_OFFS)


def get_play_offs(season: Season) -> Cup:
    if not season.qualifiers:
        raise NotFound(_("This season has no play-offs."))
    return Cup.objects.get_or_create(season=season, defaults={"name": _name_play_offs(season)})[0]


def get_closing_day(season: Season) -> date:
    """The first on which it may close by itself."""
    return season.ends_on + CLOSES_AFTER


def follow_seasons() -> None:
    """Until they begin, play-offs follow their season's rule and name, and close it in time."""
    waiting = Q(play_offs__status=Cup.Status.COMING) | (HAS_PLAY_OFFS & Q(play_offs=None))
    for season in Season.objects.filter(waiting).order_by("pk"):
        coming = Cup.objects.filter(season=season, status=Cup.Status.COMING)
        if not season.qualifiers:
            coming.delete()
            continue
        cup = get_play_offs(season)
        if cup.name != (name := _name_play_offs(season)):
            coming.update(name=name)
        if cup.is_held:
            continue
        if not season.closed_at and _is_over(season):
            with suppress(Conflict):  # Other work on the ledger goes first.
                season = seasons.close_season(None, season)
        if season.closed_at and not cup.due_at:
            coming.update(due_at=timezone.now())


def _is_over(season: Season) -> bool:
    has_passed = scope.get_today() >= get_closing_day(season)
    return has_passed and not seasons.list_tables_in_play(season).exists()


def _name_play_offs(season: Season) -> str:
    return _("%s play-offs") % season.name
