"""The chart of the race: some players' chips, as they mounted up day by day."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from math import ceil
from typing import Any

from django.db.models import Max, Sum
from django.db.models.functions import TruncDate
from django.forms import model_to_dict

from games.moderation.models import HouseRules
from league.common.charts import LineChart
from league.standings.models import LedgerRow
from league.standings.scope import PUBLIC, Scope

MAX_RUNNERS = 6
MAX_STEPS = 30


@dataclass(frozen=True)
class Race:
    runners: Sequence[Any]
    first_day: date
    last_day: date
    chart: LineChart


def make_key(scope: Scope, runners: Sequence[Any]) -> object:
    """With the league's time zone, all that the race depends on. No ledger row ever changes."""
    theirs = LedgerRow.objects.filter(player__in=[runner.pk for runner in runners])
    season = scope.season and model_to_dict(scope.season, exclude=["final_rows", "champions"])
    last = theirs.aggregate(last=Max("pk"))
    return season, scope.game, runners, last


def build_race(scope: Scope, runners: Sequence[Any]) -> Race | None:
    """The runners are lines of the standings. None until there are results on two days."""
    rows = scope.standing_rows().filter(PUBLIC, player__in=[runner.pk for runner in runners])
    dated = rows.annotate(day=TruncDate("played_at", tzinfo=HouseRules.current().zone))
    gains = [*dated.values_list("player", "day").annotate(Sum("chips"))]
    days = sorted({day for _player, day, _chips in gains}, reverse=True)
    if len(days) < 2:
        return None
    steps = sorted(days[:: ceil(len(days) / MAX_STEPS)])

    def line(runner: Any) -> list[int]:
        own = [(day, chips) for player, day, chips in gains if player == runner.pk]
        so_far = [sum(chips for day, chips in own if day <= step) for step in steps[:-1]]
        # Private games' chips are added at the end, so that the chart does not reveal their dates.
        return [0, *so_far, runner.chips]

    return Race(runners, days[-1], days[0], LineChart([line(each) for each in runners], 0))
