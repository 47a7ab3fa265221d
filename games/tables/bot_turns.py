"""A bot's decisions reach the table here. One that was made on an old view is dropped."""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import F, Q, QuerySet

from games.engine.values import Value
from games.tables import play
from games.tables.locking import Held, locked
from games.tables.models import Input, Occupancy, Status

MOST_MOVES_IN_A_PHASE = 200


class EndlessBot(Exception):
    """It moves and moves, and is never done."""


def unrested(now: datetime) -> QuerySet[Occupancy]:
    """The bots that may move now, and have not rested since their view last changed."""
    bots = Occupancy.objects.filter(table__status=Status.RUNNING, left_at=None).exclude(
        bot_level=""
    )
    return bots.exclude(
        Q(rested_at=F("table__revision") + F("revision"))
        | Q(table__retry_at__gt=now)
        | Q(table__deadline__lte=now)
    )


def last_mover(table_id: str) -> int | None:
    moves = Input.objects.filter(table=table_id, seat__isnull=False).order_by("pk")
    return moves.values_list("seat", flat=True).last()


def move(bot: Occupancy, made: Value) -> None:
    """`bot` is as it was when it looked. Of two workers with that view, only the first acts."""
    with locked(bot.table_id) as held:
        place, phase = _unchanged(held, bot), held.table.phase
        if place is None or phase is None:
            return
        so_far = Input.objects.filter(table=held.table, seat=place.seat, phase=phase.key)
        if so_far.count() >= MOST_MOVES_IN_A_PHASE:
            raise EndlessBot
        play.make(held, place, phase.key, [made.as_json()])


def rest(bots: Sequence[Occupancy]) -> None:
    """These bots, of one table, have nothing more to do. So they are Ready."""
    with locked(bots[0].table_id) as held:
        table, phase = held.table, held.table.phase
        places = [place for bot in bots if (place := _unchanged(held, bot))]
        if phase is None or not places:
            return
        for place in places:
            place.rested_at = table.stamp_for(place)
            place.ready = phase.uses_ready and place.seat in phase.playing
            place.save(update_fields=["rested_at", "ready"])
        play.close_if_all_ready(held)


def _unchanged(held: Held, bot: Occupancy) -> Occupancy | None:
    place = next((place for place in held.seated if place.pk == bot.pk), None)
    if place is None or held.is_overdue:
        return None
    return place if held.table.stamp_for(place) == bot.table.stamp_for(bot) else None
