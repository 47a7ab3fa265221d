"""A dealer schedules, changes and cancels nights."""

from dataclasses import replace
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from games.desk import journal
from games.desk.authority import require_dealer
from games.desk.models import HouseRules
from games.engine.phrases import _
from league.nights import adjusting, news, repeating
from league.nights.locking import coming
from league.nights.models import Night, Series
from league.nights.plans import Plan, moment_of


def schedule(dealer: User, plan: Plan) -> Night:
    """Gives the first night."""
    require_dealer(dealer)
    series = plan.as_series(dealer)
    with transaction.atomic():
        repeating.move_on(series)
        series.save()
        night = repeating.add_night(series, moment_of(plan.day, plan.hour))
        repeating.top_up(series)
        if plan.every_weeks:
            sentence = _("Scheduled a series, beginning with {night}.", night=news.name_of(night))
        else:
            sentence = _("Scheduled {night}.", night=news.name_of(night))
        journal.record(dealer, sentence)
    return night


def change(dealer: User, night_id: int, plan: Plan, *, later_too: bool = False) -> None:
    """Sign-ups stay. Without `later_too`, the plan's repetition is ignored."""
    require_dealer(dealer)
    plan = plan if later_too else replace(plan, every_weeks=0)
    with coming(night_id) as night:
        series, was = plan.as_series(dealer), news.name_of(night)
        later = [*_from(night).exclude(pk=night.pk)]
        _move(night, series, moment_of(plan.day, plan.hour))
        if not later_too:
            sentence = _("Changed {was}. It is now {night}.", was=was, night=news.name_of(night))
        else:
            series.pk = night.series_id
            repeating.move_on(series)
            for each in later:
                if starts_at := repeating.next_hour(series):
                    _move(each, series, starts_at)
                else:
                    call_off(each, Night.Status.DROPPED)
            repeating.top_up(series)
            sentence = _(
                "Changed {was} and any that follow it. It is now {night}.",
                was=was,
                night=news.name_of(night),
            )
        journal.record(dealer, sentence)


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
        for each in _from(night):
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


def _from(night: Night) -> QuerySet[Night]:
    following = night.series.nights.filter(starts_at__gte=night.starts_at)
    return following.filter(status=Night.Status.COMING).order_by("starts_at", "pk")


def _move(night: Night, terms: Series, starts_at: datetime) -> None:
    was, old = news.name_of(night), Night.objects.get(pk=night.pk)
    night.copy_terms(terms)
    night.set_hour(starts_at)
    night.fault, night.failures, night.retry_at = "", 0, None
    if (night.game, night.table_size) != (old.game, old.table_size):
        adjusting.forget_adjustments(night)
    is_other_game = (night.game, night.pace, night.options) != (old.game, old.pace, old.options)
    is_news = is_other_game or starts_at != old.starts_at
    # A member confirmed for that game at about that hour, and for no other.
    if (night.game, night.pace) != (old.game, old.pace) or (is_news and not night.is_calling):
        night.sign_ups.update(confirmed_at=None)
    if is_news or not night.is_calling:
        night.revision, night.called_at, night.was_reminded = night.revision + 1, None, False
    night.save()
    if is_news:
        sentence = _(
            "A dealer has changed {was}. It is now {night}, and you are still signed up.",
            was=was,
            night=news.name_of(night),
        )
        news.tell(night, news.signed_up(night), "changed", sentence)
