"""How a player has done: their reliability, and each game's rating and statistics."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Q, Sum

from accounts.models import Someone, User
from games.engine.phrases import Phrase
from games.engine.registry import get_registry
from games.engine.results import Statistic
from games.tables import access, damage
from games.tables.models import Occupancy, Status
from league.standings import titles
from league.standings.models import Rating

Counts = dict[str, int]


@dataclass(frozen=True)
class Figure:
    label: Phrase
    count: int
    out_of: int | None

    @property
    def per_cent(self) -> int | None:
        return round(100 * self.count / self.out_of) if self.out_of else None


@dataclass(frozen=True)
class Career:
    game: str
    title: str
    rating: Rating | None
    finished: int
    figures: list[Figure]


def list_careers(player: User, viewer: Someone) -> list[Career]:
    """From the finished games that the viewer may see, in which the player had a seat last."""
    own = Occupancy.objects.filter(user=player, left_at=None, table__status=Status.FINISHED)
    seats = own.filter(access.filter_by_visible_table(viewer), table__is_practice=False)
    played: dict[str, list[Counts]] = defaultdict(list)
    columns = ("table", "table__game", "table__seats", "table__stored_result", "seat")
    for table_id, game, size, stored, seat in seats.filter(table__is_hosted=False).values_list(
        *columns
    ):
        result = damage.read_result(table_id, stored, size)
        statistics = result.statistics if result else ()
        played[game].append(statistics[seat] if statistics and seat is not None else {})
    hosted = [
        str(damage.read_title(each.table))
        for each in seats.filter(table__is_hosted=True).select_related("table")
    ]
    games = titles.resolve_games(hosted) if hosted else {}
    for title in hosted:
        played[games[title]].append({})
    ratings = {rating.game: rating for rating in Rating.objects.filter(player=player)}
    return [
        Career(
            game,
            titles.get_game_title(game),
            ratings.get(game),
            len(played[game]),
            _list_figures(game, played[game]),
        )
        for game in sorted({*played, *ratings}, key=str.casefold)
    ]


def _list_figures(game: str, played: list[Counts]) -> list[Figure]:
    rules = get_registry().newest().get(game)
    figures = (_build_figure(statistic, played) for statistic in rules.statistics) if rules else ()
    return [figure for figure in figures if figure]


def _build_figure(statistic: Statistic, played: list[Counts]) -> Figure | None:
    # A game from before the plugin kept this count is left out of both sides of the share.
    kept = [counts for counts in played if statistic.key in counts]
    if not kept:
        return None
    whole = statistic.out_of
    out_of = sum(counts.get(whole, 0) for counts in kept) if whole else None
    return Figure(statistic.label, sum(counts[statistic.key] for counts in kept), out_of)


@dataclass(frozen=True)
class Deadlines:
    met: int
    missed: int

    @property
    def count(self) -> int:
        return self.met + self.missed

    @property
    def reliability(self) -> int | None:
        """In per cent, rounded down. None for one who has had no deadline yet."""
        return 100 * self.met // self.count if self.count else None


def count_deadlines(player: User) -> Deadlines:
    # Inside the sums: as a filter, it has SQLite begin with every finished table.
    counts = Q(table__status=Status.FINISHED, table__private=False)
    sums = {name: Sum(name, filter=counts, default=0) for name in ("met", "missed")}
    return Deadlines(**Occupancy.objects.filter(user=player).aggregate(**sums))


def measure_reliability(player: User) -> int | None:
    return count_deadlines(player).reliability
