"""OpenSkill ratings, worked out from the ledger after the fact, so that no move waits for them.

A private game is left out, since a change of rating would tell its game and its places.
"""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from django.db.models import Case, QuerySet, When
from openskill.models import PlackettLuce

from games.engine.phrases import phrase
from games.exceptions import Conflict
from games.moderation.models import Work
from games.moderation.work import Draft, Outdated, list_under_way
from league.standings import ledger
from league.standings.models import LedgerRow, RatedSoFar, Rating
from league.standings.scope import PUBLIC

LANE = "ratings"

Places = dict[int, int]
"""The ratings at one game, by the player's id."""

FINISHED_AT = Case(When(table=None, then="played_at"), default="at")


def update_ratings() -> None:
    """A table's result updates its players. Any other row may alter the past, so redoes all."""
    last = ledger.find_last_row()
    if last <= _find_last_rated() or list_under_way().filter(lane__in=[LANE, ledger.LANE]).exists():
        return
    # Another worker has come first, and may have counted these games already.
    with suppress(Conflict, Outdated):
        _rate_up_to(last, Draft(LANE, None))


def store_ratings(_work: Work, ratings: list[tuple[int, str, float, float, int]]) -> None:
    Rating.objects.bulk_create(
        (
            Rating(player_id=player, game=game, mu=mu, sigma=sigma, games=games)
            for player, game, mu, sigma, games in ratings
        ),
        update_conflicts=True,
        unique_fields=["player", "game"],
        update_fields=["mu", "sigma", "games"],
    )


def delete_ratings(_work: Work, ids: list[int]) -> None:
    Rating.objects.filter(pk__in=ids).delete()


def _find_last_rated() -> int:
    return RatedSoFar.objects.values_list("last_row", flat=True).first() or 0


def _rate_up_to(last: int, draft: Draft) -> None:
    done = _find_last_rated()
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
    rated = {(each.player_id, each.game) for each in ratings}
    old = Rating.objects.filter(game__in=afresh).values_list("pk", "player", "game")
    draft.add(delete_ratings, [pk for pk, player, game in old if (player, game) not in rated])
    draft.add(store_ratings, [(r.player_id, r.game, r.mu, r.sigma, r.games) for r in ratings])
    with draft.begin(phrase("Rating the players")):
        RatedSoFar.objects.update_or_create({"last_row": last}, pk=1)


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
