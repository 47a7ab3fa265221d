"""The job that takes each night from its roll call to its deal."""

from datetime import timedelta

from django.db import InterfaceError, OperationalError
from django.utils import timezone

from accounts.models import User
from games.engine.phrases import phrase
from games.moderation.work import Outdated
from league.nights import dealing, notifications, roll_call
from league.nights.locks import lock_night
from league.nights.models import Night
from league.nights.scheduling import call_off_night

RETRIES = (timedelta(minutes=1), timedelta(minutes=10))


def hold_nights() -> None:
    now = timezone.now()
    calling = Night.objects.filter(status=Night.Status.COMING, calls_at__lte=now)
    for pk in calling.exclude(retry_at__gt=now).order_by("starts_at").values_list("pk", flat=True):
        try:
            if night := _advance_night(pk):
                dealing.deal_night(night)
        except (InterfaceError, OperationalError):
            raise
        except Outdated:
            continue  # If it is still to be dealt, the next round does it.
        except Exception as error:
            with lock_night(pk) as night:
                if _is_due(night):
                    _back_off(night, error)


def _advance_night(pk: int) -> Night | None:
    """The night, if it is time to deal it."""
    with lock_night(pk) as night:
        if not _is_due(night):
            return None
        now = timezone.now()
        overtaking = night.series.nights.filter(starts_at__gt=night.starts_at, starts_at__lte=now)
        if overtaking.filter(status=Night.Status.COMING).exists():
            call_off_night(night, Night.Status.OVERTAKEN)
            return None
        roll_call.advance_roll_call(night, now)
        night.save()
        return night if roll_call.is_over(night, now) else None


def _is_due(night: Night) -> bool:
    """Another worker, or a dealer, may have come first."""
    return night.is_calling and not (night.retry_at and night.retry_at > timezone.now())


def _back_off(night: Night, error: Exception) -> None:
    night.fault = notifications.report_fault(night, error)
    if night.failures < len(RETRIES):
        # The wait is no outage.
        night.retry_at = night.watched_at = timezone.now() + RETRIES[night.failures]
        night.failures += 1
        night.save()
        return
    call_off_night(night, Night.Status.FAILED)
    sentence = phrase(
        "The site could not deal {night}, and called it off: {fault}",
        night=notifications.name_night(night),
        fault=night.fault,
    )
    notifications.notify_members(night, User.objects.dealers(), "failed", sentence)
