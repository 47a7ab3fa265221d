"""Keeping the next few nights of each series on the calendar."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Count, Q
from django.utils import timezone

from games.desk.models import HouseRules
from league.nights.models import Night, Series
from league.nights.plans import moment_of

NIGHTS_AHEAD = 4


def plan_nights() -> None:
    unfinished = Series.objects.exclude(next_day=None).alias(
        ahead=Count("nights", filter=Q(nights__status=Night.Status.COMING))
    )
    for pk in unfinished.filter(ahead__lt=NIGHTS_AHEAD).values_list("pk", flat=True):
        with transaction.atomic():
            top_up(Series.objects.select_for_update(no_key=True).get(pk=pk))


def top_up(series: Series) -> None:
    for _night in range(NIGHTS_AHEAD - series.nights.filter(status=Night.Status.COMING).count()):
        if starts_at := next_hour(series):
            add_night(series, starts_at)
    series.save()


def add_night(series: Series, starts_at: datetime) -> Night:
    night = Night(series=series)
    night.copy_terms(series)
    night.set_hour(starts_at)
    night.save()
    return night


def next_hour(series: Series) -> datetime | None:
    """Moves the series on, past the days that have gone by and those that a dealer cancelled."""
    zone = HouseRules.current().zone
    cancelled = series.nights.filter(status=Night.Status.CANCELLED, starts_at__gt=timezone.now())
    days_off = {night.starts_at.astimezone(zone).date() for night in cancelled}
    while day := series.next_day:
        move_on(series)
        if day not in days_off and (starts_at := moment_of(day, series.hour)) > timezone.now():
            return starts_at
    return None


def move_on(series: Series) -> None:
    assert series.next_day
    day = series.next_day + timedelta(weeks=series.every_weeks)
    goes_on = series.every_weeks and (series.until is None or day <= series.until)
    series.next_day = day if goes_on else None
