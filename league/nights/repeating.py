"""Keeping the next few nights of each series on the calendar."""

from datetime import date, timedelta

from django.db import transaction
from django.db.models import Count, F, Q
from django.utils import timezone

from league.nights.models import Night, Series
from league.nights.plans import moment_of

NIGHTS_AHEAD = 4


def plan_nights() -> None:
    is_ahead = Q(nights__status=Night.Status.COMING, nights__series_day__lt=F("next_day"))
    unfinished = Series.objects.exclude(next_day=None).alias(ahead=Count("nights", filter=is_ahead))
    for pk in unfinished.filter(ahead__lt=NIGHTS_AHEAD).values_list("pk", flat=True):
        with transaction.atomic():
            top_up(Series.objects.select_for_update(no_key=True).get(pk=pk))


def top_up(series: Series) -> None:
    """Passes over the days that have gone by, and those that have a night, even a cancelled one."""
    nights = series.nights.exclude(status=Night.Status.DROPPED)
    coming = nights.filter(status=Night.Status.COMING)
    while (day := series.next_day) and coming.filter(series_day__lt=day).count() < NIGHTS_AHEAD:
        move_on(series)
        is_to_come = moment_of(day, series.hour) > timezone.now()
        if is_to_come and not nights.filter(series_day=day).exists():
            add_night(series, day)
    series.save()


def add_night(series: Series, day: date) -> Night:
    night = Night(series=series, series_day=day)
    night.copy_terms(series)
    night.set_hour(moment_of(day, series.hour))
    night.save()
    return night


def move_on(series: Series) -> None:
    assert series.next_day
    day = series.next_day + timedelta(weeks=series.every_weeks)
    goes_on = series.every_weeks and (series.until is None or day <= series.until)
    series.next_day = day if goes_on else None
