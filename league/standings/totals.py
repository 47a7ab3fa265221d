"""Keeping each player's totals, so that no page adds up the ledger.

A total is never adjusted. It is added up afresh from its player's rows, in the transaction that
changed what they come to.
"""

from collections.abc import Collection, Sequence
from itertools import islice

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.desk.models import HouseRules
from league.standings.adding import totals_of
from league.standings.models import KnownGame, LedgerRow, Season, Total
from league.standings.scope import Scope

BATCH = 2000


def take_turn() -> HouseRules:
    """Whoever changes the ledger, a season or the league's time zone waits here for the others.

    One lock cannot be taken in two orders, and under it every count sees all earlier rows.
    """
    return HouseRules.objects.select_for_update().get_or_create(pk=1)[0]


def follow(rows: Sequence[LedgerRow], rules: HouseRules) -> None:
    """After new rows: their players' totals, for all time and for the seasons that they touch."""
    days = [timezone.localdate(row.played_at, rules.zone) for row in rows]
    named = Q(pk__in={row.season_id for row in rows})
    dated = Q(starts_on__lte=max(days), ends_on__gte=min(days))
    players = {row.player_id for row in rows}
    for season in [None, *Season.objects.filter(named | dated, closed_at=None).order_by("pk")]:
        # A large import can name more players than a query can.
        recount(season, players if len(players) <= BATCH else None)
    if reversed_games := {row.game for row in rows if row.reverses_id and row.game}:
        _forget_unplayed(KnownGame.objects.filter(name__in=reversed_games))


@transaction.atomic
def rebuild() -> None:
    """Every total, from the ledger alone."""
    take_turn()
    for season in [None, *Season.objects.order_by("pk")]:
        recount(season)
    _forget_unplayed(KnownGame.objects.all())


def recount(season: Season | None, players: Collection[int] | None = None) -> None:
    """One season's totals or all time's, of these players or of all. Take your turn first."""
    scope = Scope(season)
    whose = Q() if players is None else Q(player__in=players)
    Total.objects.filter(whose, season=scope.slug).delete()
    counted = totals_of(scope.rows().filter(whose), is_final=scope.is_final)
    # A player whose every row was reversed has no line.
    counted = (fields for fields in counted if fields["results"] or fields["chips"])
    games: set[str] = set()
    while batch := [Total(season=scope.slug, **fields) for fields in islice(counted, BATCH)]:
        Total.objects.bulk_create(batch)
        games |= {total.game for total in batch if total.game}
    if season is None:
        KnownGame.objects.bulk_create(map(KnownGame, sorted(games)), ignore_conflicts=True)


def _forget_unplayed(games: QuerySet[KnownGame]) -> None:
    games.filter(~Exists(Total.objects.filter(game=OuterRef("name")))).delete()
