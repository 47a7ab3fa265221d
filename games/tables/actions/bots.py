"""Where bots may sit, and their moves. A move that was chosen on an old view is dropped."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from accounts import bots
from accounts.models import User
from games.engine.values import Value
from games.exceptions import Illegal
from games.tables.actions import play
from games.tables.locks import LockedTable, lock_table
from games.tables.models import Input, Level, Occupancy, Status

MAX_MOVES_IN_A_PHASE = 200
PRACTICE_WAIT = timedelta(seconds=3)
"""Where a move ends its turn, a learner needs this long to read one before the next is made."""


def find_spare_bot(locked: LockedTable) -> User:
    """The account of the first bot that has not sat at this table."""
    # Bots are seated in order and never leave before the deal, so their count is the next one.
    return bots.get_bot_account(sum(bool(each.bot_level) for each in locked.occupancies))


def require_level(level: str) -> None:
    if level not in Level.values:
        raise Illegal(
            _("There is no such level. Choose one of: %s.") % ", ".join(Level.values),
            "unknown_level",
        )


def require_room(locked: LockedTable, wanted: int) -> None:
    """Before the deal."""
    table = locked.table
    if table.ranked:
        raise Illegal(_("Bots can fill only an unranked table."), "ranked")
    most = locked.unreserved_seats - (0 if locked.people or locked.awaited else 1)
    if not 0 < wanted <= most:
        raise Illegal(_("That is too many bots. A person needs one of the seats."), "too_many_bots")


class EndlessBot(Exception):
    """A bot keeps moving and never comes to rest."""


def list_unrested(now: datetime) -> QuerySet[Occupancy]:
    """The bots that may move now, and have not rested since their view last changed."""
    bots = Occupancy.objects.filter(table__status=Status.RUNNING, left_at=None).exclude(
        bot_level=""
    )
    return bots.exclude(
        Q(rested_at=F("table__revision") + F("revision"))
        | Q(table__retry_at__gt=now)
        | Q(table__deadline__lte=now)
        | Q(
            table__is_practice=True,
            table__running_since__gt=now - PRACTICE_WAIT,
            table__stored_phase__uses_ready=False,
        )
    )


def find_last_mover(table_id: str) -> int | None:
    moves = Input.objects.filter(table=table_id, seat__isnull=False).order_by("pk")
    return moves.values_list("seat", flat=True).last()


def apply_bot_move(bot: Occupancy, made: Value) -> None:
    """`bot` is as it was when it read its view. Of two workers, only the first acts."""
    with lock_table(bot.table_id) as locked:
        occupancy, phase = _find_unchanged(locked, bot), locked.table.phase
        if occupancy is None or phase is None:
            return
        so_far = Input.objects.filter(table=locked.table, seat=occupancy.seat, phase=phase.key)
        if so_far.count() >= MAX_MOVES_IN_A_PHASE:
            raise EndlessBot
        play.apply_moves(locked, occupancy, phase.key, [made.as_json()])


def rest_bot(bots: Sequence[Occupancy]) -> None:
    """Records that these bots of one table have nothing more to do, and makes them Ready."""
    with lock_table(bots[0].table_id) as locked:
        table, phase = locked.table, locked.table.phase
        occupancies = [occupancy for bot in bots if (occupancy := _find_unchanged(locked, bot))]
        if phase is None or not occupancies:
            return
        for occupancy in occupancies:
            occupancy.rested_at = table.stamp_for(occupancy)
            occupancy.ready = phase.uses_ready and occupancy.seat in phase.playing
            occupancy.save(update_fields=["rested_at", "ready"])
        play.close_if_all_ready(locked)


def _find_unchanged(locked: LockedTable, bot: Occupancy) -> Occupancy | None:
    occupancy = next((each for each in locked.seated if each.pk == bot.pk), None)
    if occupancy is None or locked.is_overdue:
        return None
    return occupancy if locked.table.stamp_for(occupancy) == bot.table.stamp_for(bot) else None
