"""A dealer changes a night, or it and the later ones, whose sign-ups stay in their own weeks."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from django.db import transaction
from django.db.models import Count
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.phrases import phrase
from games.exceptions import Conflict, Illegal
from games.moderation import audit
from games.moderation.permissions import require_dealer
from league.nights import adjustments, notifications, scheduling
from league.nights.locks import lock_coming_night
from league.nights.models import Night, Series, Terms
from league.nights.plans import Plan, get_moment
from league.nights.scheduling import call_off_night

WEEK = timedelta(weeks=1)


@dataclass(frozen=True)
class Outcome:
    """What a change does to one night."""

    before: Night | None
    """None for a night that the change adds."""
    after: Night
    sign_ups: int

    @property
    def is_called_off(self) -> bool:
        return self.after.status == Night.Status.DROPPED

    @property
    def is_moved(self) -> bool:
        return self.before is not None and self.before.starts_at != self.after.starts_at

    @property
    def has_new_terms(self) -> bool:
        return self.before is not None and not self.before.has_terms_of(self.after)


def change_night(dealer: User, night_id: int, plan: Plan) -> None:
    """Sign-ups stay, and the plan's repetition is ignored."""
    require_dealer(dealer)
    with lock_coming_night(night_id) as night:
        terms, was = replace(plan, every_weeks=0).as_series(dealer), notifications.name_night(night)
        starts_at = get_moment(plan.day, plan.hour)
        if starts_at != night.starts_at:
            night.has_own_hour = starts_at != get_moment(night.series_day, night.series.hour)
        if not night.has_terms_of(terms):
            night.has_own_terms = not night.series.has_terms_of(terms)
        _move(night, terms, starts_at)
        sentence = phrase(
            "Changed {was}. It is now {night}.", was=was, night=notifications.name_night(night)
        )
        audit.record_action(dealer, sentence)


def change_series(dealer: User, night_id: int, plan: Plan) -> Night:
    """From this night on. Returns the night that is now on the plan's day."""
    require_dealer(dealer)
    with lock_coming_night(night_id) as night:
        series, was = plan.as_series(dealer), notifications.name_night(night)
        series.pk = night.series_id
        first = _fit_nights(night, series, plan.day)
        scheduling.move_on(series)
        scheduling.top_up_series(series)
        sentence = phrase(
            "Changed {was} and any that follow it. The first is now {night}.",
            was=was,
            night=notifications.name_night(first),
        )
        audit.record_action(dealer, sentence)
    return first


def preview_series_change(dealer: User, night_id: int, plan: Plan) -> list[Outcome]:
    """Makes the change and undoes it, so that the preview cannot differ from the real thing."""
    with lock_coming_night(night_id) as night:
        nights = night.series.nights.annotate(heads=Count("sign_ups"))
        before = {each.pk: each for each in nights.filter(status=Night.Status.COMING)}
        gone = [*nights.filter(status=Night.Status.DROPPED).values_list("pk", flat=True)]
        first = change_series(dealer, night_id, plan)
        affected = nights.filter(series_day__gte=min(night.series_day, first.series_day))
        outcomes = [
            Outcome(before.get(each.pk), each, each.heads)
            for each in affected.exclude(pk__in=gone).order_by("starts_at", "pk")
            if each.pk in before or each.starts_at > timezone.now()
        ]
        transaction.set_rollback(True)
    return outcomes


def is_repeating(night: Night) -> bool:
    """A series that was cut short repeats no more, yet may still have later nights."""
    later = night.series.nights.filter(status=Night.Status.COMING, series_day__gt=night.series_day)
    return bool(night.series.every_weeks) or later.exists()


def _fit_nights(night: Night, series: Series, first_day: date) -> Night:
    """Gives each night from this one on the series' day in its own week, or calls it off."""
    others = series.nights.exclude(pk=night.pk).exclude(status=Night.Status.DROPPED)
    earlier = others.filter(status=Night.Status.COMING, series_day__lt=night.series_day)
    if earlier.filter(series_day__gte=first_day).exists():
        raise Illegal(
            _("An earlier night is in the way. Change the series from there."), "night_in_the_way"
        )
    # A move of under a week shifts every night, even into the next week. After a longer move,
    # each night stays in its own week.
    is_near = abs(first_day - night.series_day) < WEEK
    first_week = _find_monday(night.series_day if is_near else first_day)

    def new_day(each: Night) -> date:
        return first_day + (_find_monday(each.series_day) - first_week)

    starts_at = get_moment(first_day, series.hour)
    is_first = is_near or abs(starts_at - night.starts_at) < WEEK / 2 or not is_repeating(night)
    later = others.filter(status=Night.Status.COMING, series_day__gte=night.series_day)
    kept: dict[date, Night] = {}
    for each in [night, *later.order_by("series_day", "has_own_hour", "pk")]:
        day = first_day if each is night and is_first else new_day(each)
        if not series.includes(day, first_day) or (day in kept and not each.has_own_hour):
            call_off_night(each, Night.Status.DROPPED)
            continue
        if kept.setdefault(day, each) is each and day == first_day:
            each.has_own_hour = each.has_own_terms = False
        each.series_day = day
        terms = each if each.has_own_terms else series
        _move(each, terms, each.starts_at if each.has_own_hour else get_moment(day, series.hour))

    # A week that was cancelled, or played early, gets no second night.
    over = others.exclude(status=Night.Status.COMING)
    for each in over.filter(series_day__gte=first_week + WEEK):
        each.series_day = new_day(each)
        if each.status == Night.Status.CANCELLED and not each.has_own_hour:
            each.set_hour(get_moment(each.series_day, series.hour))
        each.save()
    return kept.get(first_day) or scheduling.add_night(series, first_day)


def _find_monday(day: date) -> date:
    return day - timedelta(days=day.weekday())


def _move(night: Night, terms: Terms, starts_at: datetime) -> None:
    was, old = notifications.name_night(night), Night.objects.get(pk=night.pk)
    if night.anonymous != terms.anonymous and night.sign_ups.exists():
        # Either their names have been seen, or they gave them on a promise that none would be.
        raise Conflict(
            _(
                "Members have signed up for the night of %s, so whether it is anonymous cannot "
                "change. Begin from a later night, or cancel it and schedule another."
            )
            % notifications.format_local_time(night.starts_at),
            "anonymous",
        )
    night.copy_terms(terms)
    night.set_hour(starts_at)
    night.fault, night.failures, night.retry_at = "", 0, None
    if (night.game, night.table_size, night.seating) != (old.game, old.table_size, old.seating):
        adjustments.forget_adjustments(night)
    is_other_game = (night.game, night.pace, night.options) != (old.game, old.pace, old.options)
    is_news = is_other_game or starts_at != old.starts_at
    # Members must confirm again for another game or pace, or if the roll call is no longer open.
    if (night.game, night.pace) != (old.game, old.pace) or (is_news and not night.is_calling):
        night.sign_ups.update(confirmed_at=None)
    if is_news or not night.is_calling:
        night.revision, night.called_at, night.was_reminded = night.revision + 1, None, False
    night.save()
    if is_news:
        members = notifications.list_signed_up(night)
        notifications.refuse_flood(night, members)
        sentence = phrase(
            "A dealer has changed {was}. It is now {night}, and you are still signed up.",
            was=was,
            night=notifications.name_night(night),
        )
        notifications.notify_members(night, members, "changed", sentence)
