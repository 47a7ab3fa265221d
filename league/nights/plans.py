"""What a dealer asks for when they schedule or change a night."""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.values import Json
from games.exceptions import Illegal
from games.moderation.models import HouseRules
from games.tables.actions import opening
from games.tables.models import Pace
from games.tables.prizes import check_prizes
from league.nights.models import Seating, Series

MAX_AHEAD = timedelta(days=365)
MIN_ROLL_CALL, MAX_ROLL_CALL = timedelta(minutes=5), timedelta(days=6)
MAX_WEEKS_APART = 26
MAX_DAYS_OF_PLAY = 90


def get_moment(day: date, hour: time) -> datetime:
    """At a clock change, a repeated time means the first one, and a skipped time an hour later."""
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
    seating: str = Seating.MIXED
    prizes: list[int] | None = None
    anonymous: bool = False
    people_only: bool | None = None

    def as_series(self, host: User) -> Series:
        """Not yet saved. Raises Illegal for a plan that could never be dealt."""
        self._check_times()
        ruleset, options = opening.check_terms(self.game, self.table_size, self.pace, self.options)
        if self.prizes is not None:
            check_prizes(self.prizes)
        return Series(
            game=self.game,
            stored_title=opening.name_table(ruleset, options),
            options=options,
            pace=self.pace,
            table_size=self.table_size,
            seating=self.seating,
            prizes=self.prizes,
            roll_call=self.roll_call,
            days_of_play=self.days_of_play,
            anonymous=self.anonymous,
            people_only=self.people_only,
            host=host,
            hour=self.hour,
            every_weeks=self.every_weeks,
            until=self.until if self.every_weeks else None,
            next_day=self.day,
        )

    def _check_times(self) -> None:
        now = timezone.now()
        if abs(self.day - now.date()) > MAX_AHEAD or get_moment(self.day, self.hour) <= now:
            raise Illegal(
                _("Choose an hour that is still to come, within a year of today."), "start_range"
            )
        if not MIN_ROLL_CALL <= self.roll_call <= MAX_ROLL_CALL:
            raise Illegal(_("A roll call lasts from five minutes to six days."), "roll_call_length")
        if not 0 <= self.every_weeks <= MAX_WEEKS_APART:
            raise Illegal(_("Nights can be up to %d weeks apart.") % MAX_WEEKS_APART, "interval")
        if not 1 <= self.days_of_play <= MAX_DAYS_OF_PLAY:
            raise Illegal(
                _("The days of play run from 1 to %d.") % MAX_DAYS_OF_PLAY, "days_of_play"
            )
        if self.every_weeks and self.until and self.until < self.day:
            raise Illegal(
                _("The series would end before this night. Choose a later last day."), "series_end"
            )
