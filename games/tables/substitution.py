"""Giving a player's seat to a substitute."""

from django.utils.translation import gettext

from accounts.models import User
from games.engine.events import announce
from games.engine.phrases import Phrase, _
from games.tables import agreed_pauses, seating
from games.tables.hooks import Change, hooks
from games.tables.locking import Held, locked
from games.tables.models import Table
from games.tables.refusals import Conflict, Illegal
from games.tables.speech import named


def replace(table_id: str, leaver: User, substitute: User) -> None:
    with locked(table_id) as held:
        hand_over(held, leaver, substitute)


def require_substitutes(table: Table) -> None:
    if table.is_practice:
        raise Conflict(gettext("A practice table takes no substitute. Its player can abandon it."))


def hand_over(
    held: Held,
    leaver: User,
    substitute: User,
    sentence: Phrase | None = None,
    bot_level: str = "",
) -> None:
    """The seat's pending moves stand, and the substitute may change them."""
    require_substitutes(held.table)
    phase = held.table.phase
    if phase is None:
        raise Conflict(gettext("A player can be replaced only while the game is in play."))
    old = next((place for place in held.seated if place.user_id == leaver.pk), None)
    if old is None:
        raise Illegal(gettext("%s has no seat at this table.") % leaver.username)
    if held.has_had(substitute):
        raise Conflict(
            gettext("%s has sat at this table, and so knows a hand.") % substitute.username
        )
    todo, is_playing = old.todo, old.is_playing
    old.left_at = held.now
    old.todo = old.ready = old.is_playing = old.is_on_offer = False
    old.save(update_fields=["left_at", "todo", "ready", "is_playing", "is_on_offer"])
    others = held.seated
    new = seating.sit(held, substitute, old.seat, bot_level)
    new.todo, new.is_playing = todo, is_playing
    new.has_extended, new.arrived_in = old.has_extended, phase.key
    new.save(update_fields=["todo", "is_playing", "has_extended", "arrived_in"])
    plainly = _(
        "{substitute} takes over the seat of {leaver}.",
        substitute=named(substitute),
        leaver=named(leaver),
    )
    held.publish(announce("replaced", sentence or plainly))
    hooks().interrupted(held.table, [new], held.now)
    hooks().interrupted(held.table, [old], held.now, Change.SEAT_LOST)
    hooks().interrupted(held.table, others, held.now, Change.SUBSTITUTE)
    # A bot's agreement is not needed.
    agreed_pauses.settle_proposal(held)
