"""Who is in a cup when it begins, and in what order."""

from random import Random

from accounts.models import User
from games.tables.actions import dealing
from games.tables.rendering.tags import game_title
from league.competitions.models import Cup, Entrant, Stage
from league.standings import ledger, scope, seasons, titles
from league.standings.models import Rating, Season
from league.standings.scope import Scope

MAX_ENTRANTS = 128


def seed_entrants(cup: Cup, first: Stage) -> list[Entrant]:
    """Gives those who play. The others are reserves, and their seeds follow."""
    if cup.season:
        cup.entrants.all().delete()
        ids, limit = list_contenders(cup.season), cup.season.qualifiers
        Entrant.objects.bulk_create(Entrant(cup=cup, member_id=member) for member in ids)
        if cup.seeding != Cup.Seeding.STANDINGS:
            ids[:limit] = _sort_players(cup, first, ids[:limit])
    entrants = {each.member_id: each for each in cup.entrants.select_related("member")}
    if not cup.season:
        ids, limit = _sort_players(cup, first, sorted(entrants)), cup.limit or MAX_ENTRANTS
    for seed, member in enumerate(ids, start=1):
        entrants[member].seed = seed
    Entrant.objects.bulk_update(entrants.values(), ["seed"])
    return [entrants[member] for member in ids if entrants[member].may_play][:limit]


def list_contenders(season: Season) -> list[int]:
    """In the order of its table, without those who could not take a seat."""
    able = User.objects.filter(is_active=True, is_suspended=False, is_placeholder=False)
    totals = ledger.list_title_race(Scope(season)).totals().filter(player__in=able)
    return [*totals.values_list("player", flat=True)[:MAX_ENTRANTS]]


def _sort_players(cup: Cup, first: Stage, ids: list[int]) -> list[int]:
    """Equals, and those with no standing or rating, are in the order of a lot."""
    Random(dealing.make_secret()).shuffle(ids)
    if cup.seeding == Cup.Seeding.STANDINGS:
        return ledger.sort_by_standing(ids, seasons.find_latest_season(scope.get_today()))
    if cup.seeding == Cup.Seeding.RATINGS:
        # A hosted game is rated under its title, and a plugin's title stands for its slug.
        [game] = titles.resolve_games([game_title(first)]).values()
        rated = Rating.objects.filter(game=game, player__in=ids)
        figures = {each.player_id: each.figure for each in rated}
        ids.sort(key=lambda member: (member not in figures, -figures.get(member, 0)))
    return ids
