"""Sending the outbox. A notice is marked sent only after the mail server has taken it."""

import logging
from datetime import timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from accounts.models import User
from games.notices import letters, outbox
from games.notices.models import Notice

log = logging.getLogger(__name__)

# Doubled after each failure. The first wait is also the lease of a sender that dies mid-send.
FIRST_WAIT = timedelta(minutes=2)
MOST_ATTEMPTS = 10


def send_notices() -> None:
    outbox.remind()
    due = Notice.objects.filter(due_at__lte=timezone.now())
    for user in User.objects.filter(pk__in=due.values("user")):
        if notices := _claim(user):
            _send(user, notices)


def _claim(user: User) -> list[Notice]:
    now = timezone.now()
    with transaction.atomic():
        due = Notice.objects.filter(user=user, due_at__lte=now).select_related("table")
        notices = [*due.select_for_update(of=["self"]).order_by("pk")]
        for notice in notices:
            notice.attempts += 1
            is_last = notice.attempts >= MOST_ATTEMPTS
            notice.due_at = None if is_last else now + FIRST_WAIT * 2 ** (notice.attempts - 1)
        Notice.objects.bulk_update(notices, ["attempts", "due_at"])
    return notices


def _send(user: User, notices: list[Notice]) -> None:
    try:
        if letter := letters.letter_for(user, notices):
            letter.send()
    except (InterfaceError, OperationalError):
        raise
    except Exception as error:  # One member's bad address must not hold up the others' mail.
        # Neither whose it was nor what it said: a reminder tells who has not moved.
        log.warning("A notice could not be sent: %s", type(error).__name__)
        return
    done = Notice.objects.filter(pk__in=[notice.pk for notice in notices])
    done.update(due_at=None, sent_at=timezone.now() if letter else None)
