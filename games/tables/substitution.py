"""Giving a player's seat to a substitute."""

from django.utils.translation import gettext

from accounts.models import User
from games.engine.events import announce
from games.engine.phrases import Gambler, _
from games.tables import seating
from games.tables.hooks import hooks
from games.tables.locking import locked
from games.tables.models import IN_PLAY
from games.tables.refusals import Conflict, Illegal


def replace(table_id: str, leaver: User, substitute: User) -> None:
    """The seat's pending moves stand, and the substitute may change them."""
    with locked(table_id) as held:
        if held.table.status not in IN_PLAY:
            raise Conflict(gettext("A player can be replaced only while the game is in play."))
        old = next((place for place in held.seated if place.user_id == leaver.pk), None)
        if old is None:
            raise Illegal(gettext("%s has no seat at this table.") % leaver.username)
        if held.has_had(substitute):
            raise Conflict(
                gettext("%s has sat at this table, and so knows a hand.") % substitute.username
            )
        todo = old.todo
        old.left_at, old.todo, old.ready = held.now, False, False
        old.save(update_fields=["left_at", "todo", "ready"])
        new = seating.sit(held, substitute, old.seat)
        new.todo = todo
        new.save(update_fields=["todo"])
        sentence = _(
            "{substitute} takes over the seat of {leaver}.",
            substitute=Gambler(number=substitute.gambler_number),
            leaver=Gambler(number=leaver.gambler_number),
        )
        held.publish(announce("replaced", sentence))
        hooks().interrupted(held.table, [new], held.now)
