"""How a player has done at each game: their rating, and the statistics that its plugin names."""

from collections import defaultdict
from dataclasses import dataclass

from accounts.models import Someone, User
from games.engine.phrases import Phrase
from games.engine.registry import installed
from games.engine.results import Result, Statistic
from games.tables import access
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


def careers_of(player: User, viewer: Someone) -> list[Career]:
    """From the finished games that the viewer may see, in which the player had a seat last."""
    own = Occupancy.objects.filter(user=player, left_at=None, table__status=Status.FINISHED)
    seats = own.filter(access.has_a_visible_table(viewer), table__is_practice=False)
    played: dict[str, list[Counts]] = defaultdict(list)
    for game, stored, seat in seats.values_list("table__game", "table__stored_result", "seat"):
        statistics = Result.model_validate(stored).statistics
        played[game].append(statistics[seat] if statistics and seat is not None else {})
    ratings = {rating.game: rating for rating in Rating.objects.filter(player=player)}
    return [
        Career(
            game,
            titles.title_of(game),
            ratings.get(game),
            len(played[game]),
            _figures(game, played[game]),
        )
        for game in sorted({*played, *ratings}, key=str.casefold)
    ]


def _figures(game: str, played: list[Counts]) -> list[Figure]:
    rules = installed().newest().get(game)
    figures = (_figure(statistic, played) for statistic in rules.statistics) if rules else ()
    return [figure for figure in figures if figure]


def _figure(statistic: Statistic, played: list[Counts]) -> Figure | None:
    # A game from before the plugin kept this count is left out of both sides of the share.
    kept = [counts for counts in played if statistic.key in counts]
    if not kept:
        return None
    whole = statistic.out_of
    out_of = sum(counts.get(whole, 0) for counts in kept) if whole else None
    return Figure(statistic.label, sum(counts[statistic.key] for counts in kept), out_of)
