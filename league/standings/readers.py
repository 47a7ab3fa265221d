"""The spectators who read a game best. It pays no chips, so the ledger knows nothing of it."""

from typing import Any

from django.db.models import Count, F, FloatField, QuerySet, Sum, Window
from django.db.models.functions import Cast, Greatest, Rank

from games.audience.models import Score
from games.tables import plugins
from games.tables.models import Status
from games.tables.play_along import PlayAlong
from league.standings.scope import Scope, get_span

# Fewer games are averaged as if the rest had scored nothing, so that one lucky game wins no season.
MIN_GAMES = 5


def list_games() -> dict[str, PlayAlong]:
    """By slug, those in which spectators can play along."""
    halves = {slug: plugins.get_web_half(each) for slug, each in plugins.list_playable().items()}
    return {slug: half.play_along for slug, half in halves.items() if half.play_along}


def list_readers(scope: Scope) -> QuerySet[Score, dict[str, Any]]:
    """Best first, by their average, to which watching more games adds nothing."""
    scores = Score.objects.filter(table__game=scope.game, table__status=Status.FINISHED)
    if season := scope.season:
        scores = scores.filter(table__dealt_at__range=get_span(season.starts_on, season.ends_on))
        if not season.counts_all_ranked:
            scores = scores.filter(table__by_dealer=True)
    average = Cast(Sum("points"), FloatField()) / Greatest(Count("pk"), MIN_GAMES)
    return (
        scores.values(name=F("user__username"), number=F("user__gambler_number"))
        .annotate(games=Count("pk"), score=Cast(average, FloatField()))
        .annotate(rank=Window(Rank(), order_by="-score"))
        .order_by("-score", "number")
    )
