"""Claiming deliveries, so that no two senders share one, and a failed one is tried again."""

import logging
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import TypeVar

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.notices.models import Delivery, Notice

log = logging.getLogger(__name__)

DeliveryT = TypeVar("DeliveryT", bound=Delivery)

# Doubled after each failure. The first wait is also the lease of a sender that dies mid-send.
FIRST_WAIT = timedelta(minutes=2)
MAX_ATTEMPTS = 10
# News goes to everyone at once, and must not keep a "your move" or a new password waiting.
NEWS_IN_A_ROUND = 25


def claim_deliveries(due: QuerySet[DeliveryT]) -> list[DeliveryT]:
    """Schedules each one's retry now, so that it is sent again if its sender dies."""
    now = timezone.now()
    with transaction.atomic():
        deliveries = [*due.select_for_update(of=["self"]).order_by("pk")]
        for delivery in deliveries:
            delivery.attempts += 1
            is_last = delivery.attempts >= MAX_ATTEMPTS
            delivery.due_at = None if is_last else schedule_retry(now, delivery.attempts)
        due.bulk_update(deliveries, ["attempts", "due_at"])
    return deliveries


def ration_news(due: QuerySet[DeliveryT], is_news: Q) -> QuerySet[DeliveryT]:
    """All that is due, but of the dealers' posts only the oldest few."""
    first = due.filter(is_news).order_by("due_at").values_list("pk", flat=True)[:NEWS_IN_A_ROUND]
    return due.filter(~is_news | Q(pk__in=[*first]))


def schedule_retry(now: datetime, attempts: int) -> datetime:
    return now + FIRST_WAIT * (1 << (attempts - 1))


def log_failure(what: str, notices: Iterable[Notice], why: object) -> None:
    """Names nobody. A failure of secret notices alone would show who has not moved."""
    if not all(notice.is_secret for notice in notices):
        log.warning("%s could not be sent: %s", what, why)
