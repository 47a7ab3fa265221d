"""How a player has done: their reliability, and each game's rating and statistics."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from accounts.models import Someone, User
from games.engine.phrases import Phrase
from games.engine.registry import get_registry
from games.engine.results import Result, Statistic
from games.sql import run_sql
from games.tables import access, damage
from games.tables.models import Status, make_nickname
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


class Seat(NamedTuple):
    """A table at which a player has the seat, or had it last. Its JSON is read only if needed."""

    table_id: str
    seat: int | None
    status: str
    game: str
    seats: int
    ranked: bool
    private: bool
    is_practice: bool
    is_hosted: bool
    ended_at: datetime | None
    title_json: str
    result_json: str | None
    name: str
    prizes_json: str | None
    usual_prizes_json: str | None

    def __str__(self) -> str:
        return f"{self.game} {self.table_id}"

    @property
    def stored_title(self) -> object:
        return json.loads(self.title_json)

    @property
    def nickname(self) -> str:
        return make_nickname(self.table_id)

    @property
    def prizes(self) -> list[int] | None:
        return json.loads(self.prizes_json) if self.prizes_json else None

    @property
    def usual_prizes(self) -> list[int] | None:
        return json.loads(self.usual_prizes_json) if self.usual_prizes_json else None

    @property
    def result(self) -> Result | None:
        return damage.read_result(self.table_id, json.loads(self.result_json or "null"), self.seats)


def list_seats(player: User, viewer: Someone) -> list[Seat]:
    """At the tables that the viewer may see: the unfinished, and then the latest to end.

    Not even the player is shown their anonymous ones, so they see their page as others do.
    """
    rows = run_sql(
        "SELECT t.id, o.seat, t.status, t.game, t.seats, t.ranked, t.private, t.is_practice, "
        "t.is_hosted, t.ended_at, CAST(t.stored_title AS TEXT), CAST(t.stored_result AS TEXT), "
        "t.name, CAST(t.prizes AS TEXT), CAST(t.usual_prizes AS TEXT) "
        "FROM tables_occupancy o JOIN tables_table t ON t.id = o.table_id "
        "WHERE o.user_id = %s AND o.left_at IS NULL "
        "AND NOT (t.anonymous AND t.stored_result IS NULL) "
        "ORDER BY t.ended_at DESC NULLS FIRST, t.id",
        player.pk,
    )
    seats = [*map(Seat._make, rows)]
    if viewer.pk != player.pk and any(each.private for each in seats):
        shared = access.list_visible(viewer).filter(private=True, occupancies__user=player)
        seen = {*shared.values_list("pk", flat=True)}
        seats = [each for each in seats if not each.private or each.table_id in seen]
    # A hosted game counts under its own title, as it does in the ledger.
    hosted = {each: str(damage.read_title(each)) for each in seats if each.is_hosted}
    games = titles.resolve_games(hosted.values()) if hosted else {}
    return [each._replace(game=games[hosted[each]]) if each.is_hosted else each for each in seats]


def list_careers(seats: Iterable[Seat], rated: Iterable[Rating]) -> list[Career]:
    played: dict[str, list[Counts]] = defaultdict(list)
    for each in seats:
        if each.status == Status.FINISHED and not each.is_practice:
            statistics = result.statistics if (result := each.result) else ()
            own = statistics[each.seat] if statistics and each.seat is not None else {}
            played[each.game].append(own)
    ratings = {rating.game: rating for rating in rated}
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
    ((met, missed),) = run_sql(
        "SELECT COALESCE(SUM(o.met), 0), COALESCE(SUM(o.missed), 0) "
        "FROM tables_occupancy o CROSS JOIN tables_table t "  # SQLite then begins with the seats.
        "WHERE t.id = o.table_id AND o.user_id = %s AND t.status = %s AND NOT t.private",
        player.pk,
        Status.FINISHED.value,
    )
    return Deadlines(met, missed)


def measure_reliability(player: User) -> int | None:
    return count_deadlines(player).reliability
