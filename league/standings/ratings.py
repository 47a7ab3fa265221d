"""OpenSkill ratings, worked out from the ledger after the fact, so that no move waits for them.

A private game is left out, since a change of rating would tell its game and its places.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable

from django.db import transaction
from django.db.models import Max, QuerySet
from openskill.models import PlackettLuce, PlackettLuceRating

from league.standings.models import LedgerRow, RatedSoFar, Rating
from league.standings.scope import PUBLIC


def update_ratings() -> None:
    """Rates afresh each game that has new rows. So a void game leaves no trace."""
    done = RatedSoFar.objects.values_list("last_row", flat=True).first() or 0
    # Writers take turns, so no row with a lower id can still be on its way.
    last = LedgerRow.objects.aggregate(last=Max("pk", default=0))["last"]
    if last > done:
        stale = _rows().filter(pk__gt=done).values_list("game", flat=True).distinct()
        _store(last, {game: _rate(game, _games_of(game)) for game in sorted(stale)})


def _rows() -> QuerySet[LedgerRow]:
    # An import does not say who played whom.
    return LedgerRow.objects.filter(PUBLIC).exclude(table=None, booking=None).exclude(game="")


def _games_of(game: str) -> Iterable[dict[int, int]]:
    """Each game's places by player's id, in the order of their deals."""
    standing = _rows().filter(game=game, place__isnull=False, reversal=None)
    games: dict[object, dict[int, int]] = defaultdict(dict)
    rows = standing.order_by("played_at", "pk").values_list("table", "booking", "player", "place")
    for table, booking, player, place in rows:
        assert place is not None
        games[table, booking][player] = place
    return [places for places in games.values() if len(places) > 1]


def _rate(game: str, games: Iterable[dict[int, int]]) -> list[Rating]:
    model, played = PlackettLuce(), Counter[int]()
    skills: dict[int, PlackettLuceRating] = defaultdict(model.rating)
    for places in games:
        after = model.rate([[skills[player]] for player in places], ranks=[*places.values()])
        skills.update((player, skill) for player, [skill] in zip(places, after, strict=True))
        played.update(places.keys())
    return [
        Rating(player_id=player, game=game, mu=skill.mu, sigma=skill.sigma, games=played[player])
        for player, skill in skills.items()
    ]


@transaction.atomic
def _store(last_row: int, by_game: dict[str, list[Rating]]) -> None:
    # First, for its lock. If a slower run overwrites a later one, the mark has the next mend it.
    RatedSoFar.objects.update_or_create(pk=1, defaults={"last_row": last_row})
    for game, ratings in by_game.items():
        Rating.objects.filter(game=game).delete()
        Rating.objects.bulk_create(ratings)
