"""Taking errands, so that no two senders share one, and a failed one comes round again."""

import logging
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import TypeVar

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.notices.models import Errand, Notice

log = logging.getLogger(__name__)

ErrandT = TypeVar("ErrandT", bound=Errand)

# Doubled after each failure. The first wait is also the lease of a sender that dies mid-send.
FIRST_WAIT = timedelta(minutes=2)
MOST_ATTEMPTS = 10


def claim(due: QuerySet[ErrandT]) -> list[ErrandT]:
    """Each is put off as if it had failed, until its sender says otherwise."""
    now = timezone.now()
    with transaction.atomic():
        errands = [*due.select_for_update(of=["self"]).order_by("pk")]
        for errand in errands:
            errand.attempts += 1
            is_last = errand.attempts >= MOST_ATTEMPTS
            errand.due_at = None if is_last else next_try(now, errand.attempts)
        due.bulk_update(errands, ["attempts", "due_at"])
    return errands


def next_try(now: datetime, attempts: int) -> datetime:
    return now + FIRST_WAIT * (1 << (attempts - 1))


def report(what: str, notices: Iterable[Notice], why: object) -> None:
    """Names nobody, and keeps quiet about what would not be there if someone had moved."""
    if not all(notice.is_secret for notice in notices):
        log.warning("%s could not be sent: %s", what, why)
