"""The job that takes each cup from its entries to its title.

Each step is one short transaction under the cup's lock, and what comes next is read from the rows.
So after a crash, or with two workers, every step is still done once.
"""

import logging
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError
from django.db.models import Q
from django.utils import timezone

from games.engine.phrases import phrase
from games.exceptions import ActionError, NotFound
from games.tables.faults import describe_error
from league.competitions import notifications, outcomes, play_offs, rounds
from league.competitions.locks import lock_cup
from league.competitions.models import Cup, Deal

log = logging.getLogger(__name__)

RETRY_AFTER = timedelta(minutes=10)


def hold_cups() -> None:
    play_offs.follow_seasons()
    now = timezone.now()
    with_news = Deal.objects.filter(is_news=True).values("heat__round__cup")
    due = Cup.objects.filter(Q(due_at__lte=now) | Q(pk__in=with_news)).exclude(retry_at__gt=now)
    for pk in due.order_by("pk").values_list("pk", flat=True):
        try:
            while advance_cup(pk):
                pass
        except (InterfaceError, OperationalError):
            raise
        except NotFound:
            continue  # Its season has just been removed.
        except Exception as error:
            _back_off(pk, error)


def advance_cup(cup_id: int) -> bool:
    """Does one step, and says whether there may be another."""
    with lock_cup(cup_id) as cup:
        cup.fault, cup.retry_at = "", None
        news = Deal.objects.filter(is_news=True, heat__round__cup=cup).order_by("pk")
        if deal := news.select_related("heat__round").first():
            outcomes.read_deal(cup, deal)
            cup.due_at = timezone.now()
        else:
            cup.due_at = None if cup.is_held else _take_step(cup)
        return cup.due_at is not None and cup.due_at <= timezone.now()


def _take_step(cup: Cup) -> datetime | None:
    """If one is due. Gives the time of the next, or None if only a table's end can bring one."""
    now, round = timezone.now(), cup.latest_round
    if cup.is_coming:
        starts_at = cup.season.closed_at if cup.season else cup.starts_at
        if starts_at is None or now < starts_at:
            return starts_at
        rounds.begin_cup(cup)
    elif round is None or not cup.is_running:
        return None
    elif not round.is_dealt:
        if now < round.deals_at:
            return round.deals_at
        rounds.fix_round(cup, round)
    elif heat := round.heats.exclude(deals_at=None).order_by("deals_at", "number").first():
        if heat.deals_at and now < heat.deals_at:
            return heat.deals_at
        rounds.deal_heat(cup, heat)
    elif round.heats.filter(is_settled=False).exists():
        return None
    else:
        rounds.draw_next_round(cup, round)
    return now


def _back_off(cup_id: int, error: Exception) -> None:
    # A plugin's own message is left out: it may quote a hand.
    fault = (str(error) if isinstance(error, ActionError) else type(error).__name__)[:200]
    with lock_cup(cup_id) as cup:
        if fault != cup.fault:
            log.error("Cup %s cannot go on: %s", cup_id, describe_error(error))
            sentence = phrase("{cup} cannot go on: {fault}", cup=cup.name, fault=fault)
            notifications.notify_dealers(cup, notifications.make_topic("fault"), sentence)
        cup.fault, cup.retry_at = fault, timezone.now() + RETRY_AFTER
