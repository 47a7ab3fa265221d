"""Resigning, which offers the seat to a substitute. It stays its player's until one takes it."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.events import announce
from games.engine.phrases import phrase
from games.exceptions import Conflict
from games.tables import faults
from games.tables.actions import play, reserving, substitution
from games.tables.hooks import Change, get_hooks
from games.tables.locks import LockedTable, lock_table
from games.tables.models import Occupancy, Snapshot, Status, new_code
from games.tables.rendering.sentences import refer_to
from games.tables.timing import proposals


def resign_seat(user: User, table_id: str) -> None:
    with faults.contain_faults(table_id), lock_table(table_id) as locked:
        occupancy = locked.get_playing_occupancy(user)
        substitution.require_substitutes(locked.table)
        if occupancy.is_on_offer:
            raise Conflict(_("Your seat is on offer already."), "already_resigned")
        if not _list_on_offer(locked):
            # A new code, so that an invitation from before the deal cannot be used to watch.
            Snapshot.objects.filter(table=locked.table).update(invitation=new_code())
        occupancy.is_on_offer = True
        occupancy.save(update_fields=["is_on_offer"])
        sentence = phrase(
            "{player} resigns, and offers their seat to a substitute.", player=refer_to(user)
        )
        locked.publish(announce("resigned", sentence))
        _tell_the_others(locked, occupancy)
        if locked.table.status == Status.RUNNING:
            play.close_if_all_ready(locked)
        proposals.settle_proposal(locked)
        # That may have put the seat out, or ended the game.
        if occupancy.is_on_offer:
            get_hooks().seat_offered(locked.table, occupancy, locked.now)


def withdraw_resignation(user: User, table_id: str) -> None:
    """Takes the offer back."""
    with lock_table(table_id) as locked:
        occupancy = locked.get_occupancy(user)
        if not occupancy.is_on_offer:
            raise Conflict(_("Your seat is not on offer."), "not_on_offer")
        occupancy.is_on_offer = occupancy.is_absent = False
        occupancy.save(update_fields=["is_on_offer", "is_absent"])
        sentence = phrase("{player} takes back their offer, and plays on.", player=refer_to(user))
        locked.publish(announce("stayed", sentence))
        _tell_the_others(locked, occupancy)


def take_seat(
    user: User, table_id: str, seat: int, invitation: str = "", *, by_token: bool = False
) -> None:
    with lock_table(table_id) as locked:
        if not Snapshot.objects.get(table=table_id).invites(invitation):
            locked.require_visible(user)
        offered = next((each for each in _list_on_offer(locked) if each.seat == seat), None)
        if offered is None:
            raise Conflict(
                _("That seat is not on offer. Someone may have just taken it."), "not_on_offer"
            )
        locked.require_person(by_token)
        reserving.require_not_removed(locked.table, user)
        get_hooks().admit_volunteer(user, locked.table)
        substitution.hand_over_seat(locked, offered.user, user)


def _list_on_offer(locked: LockedTable) -> list[Occupancy]:
    return [each for each in locked.seated if each.is_on_offer]


def _tell_the_others(locked: LockedTable, resigner: Occupancy) -> None:
    others = [each for each in locked.seated if each is not resigner]
    get_hooks().interrupted_repeatably(
        locked.table, others, locked.now, Change.RESIGNATION, by=resigner.user_id
    )
