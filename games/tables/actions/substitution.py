"""Giving a player's seat to a substitute."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.events import announce
from games.engine.phrases import Phrase, phrase
from games.exceptions import Conflict, Illegal
from games.tables.actions import seating
from games.tables.hooks import Change, get_hooks
from games.tables.locks import LockedTable, lock_table
from games.tables.models import Table
from games.tables.rendering.sentences import refer_to
from games.tables.timing import proposals


def replace_player(table_id: str, leaver: User, substitute: User) -> None:
    with lock_table(table_id) as locked:
        hand_over_seat(locked, leaver, substitute)


def require_substitutes(table: Table) -> None:
    if table.is_practice:
        raise Conflict(
            _("A practice table takes no substitute. Its player can abandon it."), "practice"
        )


def hand_over_seat(
    locked: LockedTable,
    leaver: User,
    substitute: User,
    sentence: Phrase | None = None,
    bot_level: str = "",
) -> None:
    """The seat's pending moves stand, and the substitute may change them."""
    require_substitutes(locked.table)
    phase = locked.table.phase
    if phase is None:
        raise Conflict(_("A player can be replaced only while the game is in play."), "not_in_play")
    old = next((each for each in locked.seated if each.user_id == leaver.pk), None)
    if old is None:
        name = _("That player") if locked.table.hides_names else leaver.username
        raise Illegal(_("%s has no seat at this table.") % name, "not_seated")
    if locked.has_had(substitute):
        raise Conflict(
            _("%s has sat at this table, and so knows a hand.") % substitute.username, "has_sat"
        )
    todo, is_playing = old.todo, old.is_playing
    old.left_at = locked.now
    old.todo = old.ready = old.is_playing = old.is_on_offer = False
    old.save(update_fields=["left_at", "todo", "ready", "is_playing", "is_on_offer"])
    others = locked.seated
    get_hooks().admit_beside(substitute, locked.table)
    new = seating.seat_member(locked, substitute, old.seat, bot_level)
    new.todo, new.is_playing = todo, is_playing
    new.has_extended, new.arrived_in = old.has_extended, phase.key
    new.save(update_fields=["todo", "is_playing", "has_extended", "arrived_in"])
    get_hooks().substituted(locked.table, new)
    plainly = phrase(
        "{substitute} takes over the seat of {leaver}.",
        substitute=refer_to(substitute),
        leaver=refer_to(leaver),
    )
    locked.publish(announce("replaced", sentence or plainly))
    get_hooks().interrupted(locked.table, [new], locked.now)
    get_hooks().interrupted(locked.table, [old], locked.now, Change.SEAT_LOST)
    get_hooks().interrupted(locked.table, others, locked.now, Change.SUBSTITUTE)
    # A bot's agreement is not needed.
    proposals.settle_proposal(locked)
