"""Which of the ledger's rows a page adds up: those of a season or all time, of one game or all."""

from dataclasses import dataclass
from typing import Self

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from accounts import names
from games.desk.models import HouseRules
from games.tables.refusals import Unknown
from league.standings import titles
from league.standings.adding import counting_for
from league.standings.models import NO_REVERSAL, LedgerRow, Season, Total

PUBLIC = Q(table=None) | Q(table__private=False)


@dataclass(frozen=True)
class Scope:
    season: Season | None = None
    game: str = ""

    @classmethod
    def named(cls, season: str | None, game: str | None) -> Self:
        return cls(_season_called(season) if season else None, _game_called(game) if game else "")

    def __str__(self) -> str:
        period = self.season.name if self.season else _("All time")
        return f"{period} · {titles.title_of(self.game)}" if self.game else period

    @property
    def slug(self) -> str:
        return self.season.slug if self.season else ""

    @property
    def query(self) -> str:
        """For an address."""
        named = {"season": self.slug, "game": self.game}
        return urlencode({key: value for key, value in named.items() if value})

    @property
    def is_final(self) -> bool:
        return self.season is not None and self.season.closed_at is not None

    def totals(self) -> QuerySet[Total]:
        return Total.objects.filter(season=self.slug, game=self.game)

    def rows(self) -> QuerySet[LedgerRow]:
        rows = _rows_of(self.season) if self.season else LedgerRow.objects.all()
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


def _rows_of(season: Season) -> QuerySet[LedgerRow]:
    if season.closed_at:
        # Not a join, which SQLite would begin with the whole season even for one player's rows.
        final = Season.final_rows.through.objects.filter(season=season, ledgerrow=OuterRef("pk"))
        return LedgerRow.objects.filter(Exists(final))
    return LedgerRow.objects.filter(counting_for(season, HouseRules.current().zone))


def _season_called(name: str) -> Season:
    seasons = [*Season.objects.all()]
    by_slug = [season for season in seasons if season.slug == name]
    by_name = [season for season in seasons if names.key_of(season.name) == names.key_of(name)]
    if found := by_slug or by_name:
        return found[0]
    raise Unknown(_("There is no such season. Leave it out for the standings of all time."))


def _game_called(name: str) -> str:
    if game := titles.game_called(name):
        return game
    raise Unknown(_("There is no such game. Leave it out for the standings of all games."))
