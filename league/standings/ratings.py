"""OpenSkill ratings, worked out from the ledger after the fact, so that no move waits for them.

A private game is left out, since a change of rating would tell its game and its places.
"""

from collections import defaultdict
from collections.abc import Iterable

from django.db import transaction
from django.db.models import Case, Max, QuerySet, When
from openskill.models import PlackettLuce

from league.standings.models import LedgerRow, RatedSoFar, Rating
from league.standings.scope import PUBLIC

Places = dict[int, int]
"""The ratings at one game, by the player's id."""

FINISHED_AT = Case(When(table=None, then="played_at"), default="at")


def update_ratings() -> None:
    """A table's result updates its players. Any other row has the game rated afresh."""
    done = RatedSoFar.objects.values_list("last_row", flat=True).first() or 0
    # Writers hold the ledger's lock, so no row with a lower id can still be uncommitted.
    last = LedgerRow.objects.aggregate(last=Max("pk", default=0))["last"]
    if last <= done:
        return
    # An import does not say who played whom.
    rows = LedgerRow.objects.filter(PUBLIC, pk__lte=last).exclude(table=None, booking=None)
    new = rows.filter(pk__gt=done)
    kinds = {*new.exclude(game="").values_list("game", "kind").distinct()}
    afresh = {game for game, kind in kinds if kind != LedgerRow.Kind.GAME}
    ratings = []
    for game in sorted({game for game, _kind in kinds}):
        if game in afresh:
            ratings += _rate(game, _group_games(rows.filter(game=game)), before=())
        else:
            results = new.filter(game=game)
            theirs = Rating.objects.filter(game=game, player__in=results.values("player"))
            ratings += _rate(game, _group_games(results), before=theirs)
    _store(done, last, afresh, ratings)


def _group_games(rows: QuerySet[LedgerRow]) -> list[Places]:
    standing = rows.filter(place__isnull=False, reversal=None).order_by(FINISHED_AT, "pk")
    places_taken = standing.values_list("table", "booking", "player", "place")
    games: dict[object, Places] = defaultdict(dict)
    for table, booking, player, place in places_taken:
        assert place is not None
        games[table, booking][player] = place
    return [places for places in games.values() if len(places) > 1]


def _rate(game: str, games: Iterable[Places], before: Iterable[Rating]) -> list[Rating]:
    model = PlackettLuce()
    skills, played = defaultdict(model.rating), defaultdict[int, int](int)
    for rating in before:
        skills[rating.player_id] = model.rating(rating.mu, rating.sigma)
        played[rating.player_id] = rating.games
    for places in games:
        after = model.rate([[skills[player]] for player in places], ranks=[*places.values()])
        for player, [skill] in zip(places, after, strict=True):
            skills[player] = skill
            played[player] += 1
    return [
        Rating(player_id=player, game=game, mu=skill.mu, sigma=skill.sigma, games=played[player])
        for player, skill in skills.items()
    ]


@transaction.atomic
def _store(done: int, last: int, afresh: set[str], ratings: list[Rating]) -> None:
    RatedSoFar.objects.get_or_create(pk=1)
    # If another worker has moved the mark, it may have counted these games already.
    if RatedSoFar.objects.filter(last_row=done).update(last_row=last):
        Rating.objects.filter(game__in=afresh).delete()
        Rating.objects.bulk_create(
            ratings,
            update_conflicts=True,
            unique_fields=["player", "game"],
            update_fields=["mu", "sigma", "games"],
        )
