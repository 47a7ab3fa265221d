"""What a dealer asks for when they schedule or change a night."""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.desk.models import HouseRules
from games.engine.values import Json
from games.tables import opening
from games.tables.paces import Pace
from games.tables.refusals import Illegal
from league.nights.models import Series

FURTHEST = timedelta(days=365)
SHORTEST_ROLL_CALL, LONGEST_ROLL_CALL = timedelta(minutes=5), timedelta(days=6)
MOST_WEEKS_APART = 26
MOST_DAYS_OF_PLAY = 90


def moment_of(day: date, hour: time) -> datetime:
    """An hour that the clocks repeat is its first pass. One that they skip comes an hour later."""
    return datetime.combine(day, hour, HouseRules.current().zone).astimezone(UTC)


@dataclass(frozen=True)
class Plan:
    game: str
    day: date
    hour: time
    """On the wall clock of the league's time zone."""
    table_size: int
    pace: Pace = Pace.OFFICIAL
    options: Json = field(default_factory=dict)
    roll_call: timedelta = timedelta(hours=24)
    days_of_play: int = 7
    every_weeks: int = 0
    """0 for a night that does not repeat."""
    until: date | None = None

    def as_series(self, host: User) -> Series:
        """Not yet saved. Raises Illegal for a plan that could never be dealt."""
        self._check_times()
        ruleset, options = opening.checked(self.game, self.table_size, self.pace, self.options)
        return Series(
            game=self.game,
            stored_title=ruleset.title.as_json(),
            options=options,
            pace=self.pace,
            table_size=self.table_size,
            roll_call=self.roll_call,
            days_of_play=self.days_of_play,
            host=host,
            hour=self.hour,
            every_weeks=self.every_weeks,
            until=self.until if self.every_weeks else None,
            next_day=self.day,
        )

    def _check_times(self) -> None:
        now = timezone.now()
        if abs(self.day - now.date()) > FURTHEST or moment_of(self.day, self.hour) <= now:
            raise Illegal(_("Choose an hour that is still to come, within a year of today."))
        if not SHORTEST_ROLL_CALL <= self.roll_call <= LONGEST_ROLL_CALL:
            raise Illegal(_("A roll call lasts from five minutes to six days."))
        if not 0 <= self.every_weeks <= MOST_WEEKS_APART:
            raise Illegal(_("Nights can be up to %d weeks apart.") % MOST_WEEKS_APART)
        if not 1 <= self.days_of_play <= MOST_DAYS_OF_PLAY:
            raise Illegal(_("The days of play run from 1 to %d.") % MOST_DAYS_OF_PLAY)
        if self.every_weeks and self.until and self.until < self.day:
            raise Illegal(_("The series would end before this night. Choose a later last day."))
