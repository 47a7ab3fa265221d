"""Striking out a game that was dealt."""

from django.utils.translation import gettext

from games.engine.events import announce
from games.engine.phrases import Phrase
from games.tables import pausing
from games.tables.hooks import hooks
from games.tables.locking import Held
from games.tables.models import Occupancy, Status
from games.tables.refusals import Conflict


def void(held: Held, sentence: Phrase, reason: str = "") -> None:
    """A finished game keeps its result on show. Any other keeps its secrets for good."""
    table = held.table
    if table.status == Status.VOID:
        raise Conflict(gettext("This game is void already."))
    if table.status == Status.OPEN:
        raise Conflict(gettext("This table has not been dealt. Its host can cancel it."))
    pausing.forget(held)
    table.status, table.ended_at = Status.VOID, table.ended_at or held.now
    table.stored_phase = table.deadline = table.running_since = None
    Occupancy.objects.filter(table=table).update(
        todo=False, ready=False, is_playing=False, is_on_offer=False
    )
    held.publish(announce("voided", sentence))
    hooks().voided(table, held.seated, held.now, reason)
