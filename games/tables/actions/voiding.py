"""Voiding a game that was dealt. A dealer does it through `games.moderation.tables.void_table`."""

from django.utils.translation import gettext as _

from games.engine.events import announce
from games.engine.phrases import Phrase
from games.exceptions import Conflict
from games.tables.hooks import get_hooks
from games.tables.locks import LockedTable
from games.tables.models import Occupancy, Status
from games.tables.timing import pauses


def void_game(locked: LockedTable, sentence: Phrase, reason: str = "") -> None:
    """A finished game keeps its result on show. Any other keeps its secrets for good."""
    table = locked.table
    if table.status == Status.VOID:
        raise Conflict(_("This game is void already."), "void")
    if table.status == Status.OPEN:
        raise Conflict(_("This table has not been dealt. Its host can cancel it."), "not_dealt")
    pauses.clear_pause(locked)
    table.status, table.ended_at = Status.VOID, table.ended_at or locked.now
    table.stored_phase = table.deadline = table.running_since = None
    Occupancy.objects.filter(table=table).update(
        todo=False, ready=False, is_playing=False, is_on_offer=False
    )
    locked.publish(announce("voided", sentence))
    get_hooks().voided(table, locked.seated, locked.now, reason)
