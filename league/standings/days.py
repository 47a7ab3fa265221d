"""The league's own days, by which seasons begin and end."""

from datetime import date, datetime, time, tzinfo

from django.utils import timezone

from games.moderation.models import HouseRules

# A date beyond these is a typing mistake, and near year 1 or 9999 time zone arithmetic overflows.
EARLIEST, LATEST = date(1900, 1, 1), date(2999, 12, 31)


def get_today() -> date:
    return timezone.localdate(timezone=HouseRules.current().zone)


def get_span(first: date, last: date, zone: tzinfo | None = None) -> tuple[datetime, datetime]:
    """The first and the last moment of those days."""
    zone = zone or HouseRules.current().zone
    # Where clocks go back at midnight, the last hour of a day comes twice.
    end = time.max.replace(fold=1)
    return datetime.combine(first, time.min, zone), datetime.combine(last, end, zone)


def get_moment_on(day: date) -> datetime:
    """Noon, so that the day survives most changes of the league's time zone; for today, now."""
    if day == get_today():
        return timezone.now()
    return datetime.combine(day, time(12), HouseRules.current().zone)
