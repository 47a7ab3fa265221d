"""How long a night's games can last, and which other nights they would run into."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil

from games.engine.ruleset import AnyRuleset
from games.engine.values import Json
from games.tables import plugins
from games.tables.models import Pace
from league.nights.models import Night, Terms

DAY = timedelta(days=1)
# A live game of no set length is taken to fill an evening.
SITTING = timedelta(hours=3)
MAX_LISTED = 3


@dataclass(frozen=True)
class Overlap:
    length: timedelta
    """How long the night's own games are taken to last."""
    at_once: int
    """How many nights of its own series can be in play together."""
    others: list[Night]

    def __bool__(self) -> bool:
        return self.at_once > 1 or bool(self.others)

    @property
    def days(self) -> int:
        return ceil(self.length / DAY)


def find_max_length(ruleset: AnyRuleset, options: Json, pace: str) -> timedelta | None:
    """Without extensions and pauses. None if the game has no set length."""
    hours = ruleset.max_hours(ruleset.read_options(options))
    return None if hours is None else Pace(pace).length(hours)


def find_overlap(terms: Terms, starts_at: datetime, every_weeks: int, own: Night | None) -> Overlap:
    """For a night on these terms. `own` is that night, if it is on the calendar already."""
    length = _estimate_length(terms)
    nights = Night.objects.filter(status=Night.Status.COMING, starts_at__lt=starts_at + length)
    if own:
        nights = nights.exclude(series=own.series_id) if every_weeks else nights.exclude(pk=own.pk)
    others = [
        each
        for each in nights.order_by("starts_at")
        if each.starts_at + _estimate_length(each) > starts_at
    ]
    at_once = ceil(length / timedelta(weeks=every_weeks)) if every_weeks else 1
    return Overlap(length, at_once, others[:MAX_LISTED])


def _estimate_length(terms: Terms) -> timedelta:
    ruleset = plugins.list_playable().get(terms.game)
    longest = find_max_length(ruleset, terms.options, terms.pace) if ruleset else None
    return longest or (SITTING if terms.pace == Pace.LIVE else terms.days_of_play * DAY)
