"""The job that takes each night from its roll call to its deal."""

import logging
import traceback
from datetime import timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from accounts.models import User
from games.engine.phrases import phrase
from games.exceptions import ActionError
from league.nights import dealing, notifications, roll_call
from league.nights.locks import lock_night
from league.nights.models import Night
from league.nights.scheduling import call_off_night

log = logging.getLogger(__name__)

RETRIES = (timedelta(minutes=1), timedelta(minutes=10))


def hold_nights() -> None:
    now = timezone.now()
    calling = Night.objects.filter(status=Night.Status.COMING, calls_at__lte=now)
    for pk in calling.exclude(retry_at__gt=now).order_by("starts_at").values_list("pk", flat=True):
        with lock_night(pk) as night:
            # Another worker, or a dealer, may have come first.
            if not night.is_calling or (night.retry_at and night.retry_at > timezone.now()):
                continue
            try:
                with transaction.atomic():
                    _advance_night(night)
            except (InterfaceError, OperationalError):
                raise
            except Exception as error:
                night.refresh_from_db()
                _back_off(night, error)


def _advance_night(night: Night) -> None:
    now = timezone.now()
    overtaking = night.series.nights.filter(starts_at__gt=night.starts_at, starts_at__lte=now)
    if overtaking.filter(status=Night.Status.COMING).exists():
        call_off_night(night, Night.Status.OVERTAKEN)
        return
    roll_call.advance_roll_call(night, now)
    if roll_call.is_over(night, now):
        dealing.deal_night(night)
    else:
        night.save()


def _back_off(night: Night, error: Exception) -> None:
    # A plugin's own message is left out: it may quote a hand.
    night.fault = (str(error) if isinstance(error, ActionError) else type(error).__name__)[:200]
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("The night of %s was not dealt: %s\n%s", night, night.fault, frames)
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
