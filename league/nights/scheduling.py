"""A dealer schedules and cancels nights."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from games.desk import journal
from games.desk.authority import require_dealer
from games.desk.models import HouseRules
from games.engine.phrases import _
from league.nights import news, repeating
from league.nights.locking import coming
from league.nights.models import Night
from league.nights.plans import Plan


def schedule(dealer: User, plan: Plan) -> Night:
    """Gives the first night."""
    require_dealer(dealer)
    series = plan.as_series(dealer)
    with transaction.atomic():
        repeating.move_on(series)
        series.save()
        night = repeating.add_night(series, plan.day)
        repeating.top_up(series)
        if plan.every_weeks:
            sentence = _("Scheduled a series, beginning with {night}.", night=news.name_of(night))
        else:
            sentence = _("Scheduled {night}.", night=news.name_of(night))
        journal.record(dealer, sentence)
    return night


def cancel(dealer: User, night_id: int) -> None:
    require_dealer(dealer)
    with coming(night_id) as night:
        call_off(night, Night.Status.CANCELLED)
        repeating.top_up(night.series)
        journal.record(dealer, _("Cancelled {night}.", night=news.name_of(night)))


def stop(dealer: User, night_id: int) -> None:
    """Cancels this night and all that follow it in its series."""
    require_dealer(dealer)
    with coming(night_id) as night:
        for each in nights_from(night):
            call_off(each, Night.Status.DROPPED)
        day = night.starts_at.astimezone(HouseRules.current().zone).date()
        night.series.next_day, night.series.until = None, day - timedelta(days=1)
        night.series.save()
        journal.record(dealer, _("Stopped a series from {night} on.", night=news.name_of(night)))


def call_off(night: Night, status: Night.Status) -> None:
    night.status = status
    night.save()
    sentence = _("There will be no games: {night} is off.", night=news.name_of(night))
    news.tell(night, news.signed_up(night), "off", sentence)
    news.post(night, "off", sentence)


def nights_from(night: Night) -> QuerySet[Night]:
    """This one and the later ones of its series, unless they are off."""
    following = night.series.nights.filter(starts_at__gte=night.starts_at)
    return following.filter(status=Night.Status.COMING).order_by("starts_at", "pk")
