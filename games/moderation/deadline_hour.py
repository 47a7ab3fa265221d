"""Rounding deadlines up to the league's hour, so that they never drift into the night."""

from datetime import UTC, datetime, time, timedelta

from games.moderation.models import HouseRules

# The sweep opens a phase a moment after the hour, which must not cost a whole further day.
LEEWAY = timedelta(minutes=5)


def round_deadline(due: datetime) -> datetime:
    rules = HouseRules.current()
    if rules.deadline_hour is None:
        return due
    today = (due - LEEWAY).astimezone(rules.zone).date()
    hours = (
        datetime.combine(today + timedelta(days), time(rules.deadline_hour), rules.zone)
        for days in (0, 1)
    )
    return next(hour for hour in (each.astimezone(UTC) for each in hours) if hour >= due - LEEWAY)
