"""Scheduling and cancelling nights, and keeping the next few of each series on the calendar."""

from datetime import date, timedelta

from django.db import transaction
from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.engine.phrases import phrase
from games.locking import Lock, lock_rows
from games.moderation import audit
from games.moderation.models import HouseRules
from games.moderation.permissions import require_dealer
from league.nights import notifications
from league.nights.locks import lock_coming_night
from league.nights.models import Night, Series
from league.nights.plans import Plan, get_moment

NIGHTS_AHEAD = 4


def plan_nights() -> None:
    is_ahead = Q(nights__status=Night.Status.COMING, nights__series_day__lt=F("next_day"))
    unfinished = Series.objects.exclude(next_day=None).alias(ahead=Count("nights", filter=is_ahead))
    for pk in unfinished.filter(ahead__lt=NIGHTS_AHEAD).values_list("pk", flat=True):
        with transaction.atomic():
            top_up_series(lock_rows(Lock.SERIES, Series.objects.filter(pk=pk)).get())


def top_up_series(series: Series) -> None:
    """Passes over the days that have gone by, and those that have a night, even a cancelled one."""
    nights = series.nights.exclude(status=Night.Status.DROPPED)
    coming = nights.filter(status=Night.Status.COMING)
    while (day := series.next_day) and coming.filter(series_day__lt=day).count() < NIGHTS_AHEAD:
        move_on(series)
        is_to_come = get_moment(day, series.hour) > timezone.now()
        if is_to_come and not nights.filter(series_day=day).exists():
            add_night(series, day)
    series.save()


def add_night(series: Series, day: date) -> Night:
    night = Night(series=series, series_day=day)
    night.copy_terms(series)
    night.set_hour(get_moment(day, series.hour))
    night.save()
    return night


def move_on(series: Series) -> None:
    assert series.next_day
    day = series.next_day + timedelta(weeks=series.every_weeks)
    goes_on = series.every_weeks and (series.until is None or day <= series.until)
    series.next_day = day if goes_on else None


def schedule_night(dealer: User, plan: Plan) -> Night:
    """Gives the first night."""
    require_dealer(dealer)
    series = plan.as_series(dealer)
    with transaction.atomic():
        move_on(series)
        series.save()
        night = add_night(series, plan.day)
        top_up_series(series)
        if plan.every_weeks:
            sentence = phrase(
                "Scheduled a series, beginning with {night}.", night=notifications.name_night(night)
            )
        else:
            sentence = phrase("Scheduled {night}.", night=notifications.name_night(night))
        audit.record_action(dealer, sentence)
    return night


def cancel_night(dealer: User, night_id: int) -> None:
    require_dealer(dealer)
    with lock_coming_night(night_id) as night:
        call_off_night(night, Night.Status.CANCELLED)
        top_up_series(night.series)
        audit.record_action(
            dealer, phrase("Cancelled {night}.", night=notifications.name_night(night))
        )


def stop_series(dealer: User, night_id: int) -> None:
    """Cancels this night and all that follow it in its series."""
    require_dealer(dealer)
    with lock_coming_night(night_id) as night:
        for each in list_nights_from(night):
            call_off_night(each, Night.Status.DROPPED)
        day = night.starts_at.astimezone(HouseRules.current().zone).date()
        night.series.next_day, night.series.until = None, day - timedelta(days=1)
        night.series.save()
        audit.record_action(
            dealer,
            phrase("Stopped a series from {night} on.", night=notifications.name_night(night)),
        )


def call_off_night(night: Night, status: Night.Status) -> None:
    night.status = status
    night.save()
    sentence = phrase(
        "There will be no games: {night} is off.", night=notifications.name_night(night)
    )
    notifications.notify_members(night, notifications.list_signed_up(night), "off", sentence)
    notifications.post_bulletin(night, "off", sentence)


def list_nights_from(night: Night) -> QuerySet[Night]:
    """This one and the later ones of its series, unless they are off."""
    following = night.series.nights.filter(starts_at__gte=night.starts_at)
    return following.filter(status=Night.Status.COMING).order_by("starts_at", "pk")
