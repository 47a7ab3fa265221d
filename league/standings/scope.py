"""The league's own days, and which of the ledger's rows count: a season's, a game's or all."""

from dataclasses import dataclass
from datetime import date, datetime, time, tzinfo
from typing import Any, Self

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from accounts import names
from games.exceptions import NotFound
from games.moderation.models import HouseRules
from league.standings import titles
from league.standings.models import NO_REVERSAL, LedgerRow, Season, Total

PUBLIC = Q(table=None) | Q(table__private=False)
# A date beyond these is a typing mistake, and near year 1 or 9999 time zone arithmetic overflows.
EARLIEST, LATEST = date(1900, 1, 1), date(2999, 12, 31)


def filter_season_rows(season: Any, zone: tzinfo) -> Q:
    """The rows of a season that is still open."""
    its_days = get_span(season.starts_on, season.ends_on, zone)
    rows = Q(season=season) | Q(season=None, played_at__range=its_days)
    return rows if season.counts_all_ranked else rows & (Q(table=None) | Q(table__by_dealer=True))


@dataclass(frozen=True)
class Scope:
    season: Season | None = None
    game: str = ""

    @classmethod
    def named(cls, season: str | None, game: str | None) -> Self:
        return cls(_find_season(season) if season else None, _find_game(game) if game else "")

    def __str__(self) -> str:
        period = self.season.name if self.season else _("All time")
        return f"{period} · {titles.get_game_title(self.game)}" if self.game else period

    @property
    def slug(self) -> str:
        return self.season.slug if self.season else ""

    @property
    def query(self) -> str:
        """The scope as a URL's query string."""
        named = {"season": self.slug, "game": self.game}
        return urlencode({key: value for key, value in named.items() if value})

    @property
    def is_final(self) -> bool:
        return self.season is not None and self.season.closed_at is not None

    def totals(self) -> QuerySet[Total]:
        return Total.objects.filter(season=self.slug, game=self.game)

    def rows(self) -> QuerySet[LedgerRow]:
        rows = _select_rows(self.season) if self.season else LedgerRow.objects.all()
        # Chips listed under a game would tell what a private table played.
        return rows.filter(PUBLIC, game=self.game) if self.game else rows

    def standing_rows(self) -> QuerySet[LedgerRow]:
        """Without reversals and what they took back, which leaves the sums as they are."""
        # PostgreSQL expects one row from `reversal=None`, and plans a loop that takes minutes.
        stands = NO_REVERSAL & ~Exists(LedgerRow.objects.filter(reverses=OuterRef("pk")))
        return self.rows() if self.is_final else self.rows().filter(stands)

    def games_played(self) -> QuerySet[LedgerRow]:
        return self.standing_rows().filter(PUBLIC, place__isnull=False)


ALL_TIME = Scope()


def _select_rows(season: Season) -> QuerySet[LedgerRow]:
    if season.closed_at:
        # Not a join, which SQLite would begin with the whole season even for one player's rows.
        final = Season.final_rows.through.objects.filter(season=season, ledgerrow=OuterRef("pk"))
        return LedgerRow.objects.filter(Exists(final))
    return LedgerRow.objects.filter(filter_season_rows(season, HouseRules.current().zone))


def _find_season(name: str) -> Season:
    seasons = [*Season.objects.all()]
    by_slug = [season for season in seasons if season.slug == name]
    key = names.make_name_key(name)
    by_name = [season for season in seasons if names.make_name_key(season.name) == key]
    if found := by_slug or by_name:
        return found[0]
    raise NotFound(
        _("There is no such season. Leave it out for the standings of all time."), "unknown_season"
    )


def _find_game(name: str) -> str:
    if game := titles.find_game(name):
        return game
    raise NotFound(
        _("There is no such game. Leave it out for the standings of all games."), "unknown_game"
    )


def get_today() -> date:
    return timezone.localdate(timezone=HouseRules.current().zone)


def get_span(first: date, last: date, zone: tzinfo | None = None) -> tuple[datetime, datetime]:
    """The first and the last moment of those days."""
    zone = zone or HouseRules.current().zone
    # Where clocks go back at midnight, the last hour of a day comes twice.
    end = time.max.replace(fold=1)
    return datetime.combine(first, time.min, zone), datetime.combine(last, end, zone)


def get_moment_on(day: date) -> datetime:
    """Noon, so that the day survives most changes of the league's time zone; for today, now."""
    if day == get_today():
        return timezone.now()
    return datetime.combine(day, time(12), HouseRules.current().zone)
