"""Resigning, which offers the seat to a substitute. It stays its player's until one takes it."""

from django.utils.translation import gettext

from accounts.models import User
from games.engine.events import announce
from games.engine.phrases import _
from games.tables import agreed_pauses, faults, play, substitution
from games.tables.hooks import Change, hooks
from games.tables.locking import Held, locked
from games.tables.models import Occupancy, Snapshot, Status, new_code
from games.tables.refusals import Conflict
from games.tables.speech import named


def resign(user: User, table_id: str) -> None:
    with faults.contained(table_id), locked(table_id) as held:
        place = held.place_still_in(user)
        substitution.require_substitutes(held.table)
        if place.is_on_offer:
            raise Conflict(gettext("Your seat is on offer already."))
        if not _on_offer(held):
            # Whoever kept an earlier link was not invited to watch this game.
            Snapshot.objects.filter(table=held.table).update(invitation=new_code())
        place.is_on_offer = True
        place.save(update_fields=["is_on_offer"])
        sentence = _("{player} resigns, and offers their seat to a substitute.", player=named(user))
        held.publish(announce("resigned", sentence))
        _tell_the_others(held, place)
        if held.table.status == Status.RUNNING:
            play.close_if_all_ready(held)
        agreed_pauses.settle_proposal(held)
        # That may have put the seat out, or ended the game.
        if place.is_on_offer:
            hooks().seat_offered(held.table, place, held.now)


def stay(user: User, table_id: str) -> None:
    """Takes the offer back."""
    with locked(table_id) as held:
        place = held.place_of(user)
        if not place.is_on_offer:
            raise Conflict(gettext("Your seat is not on offer."))
        place.is_on_offer = place.is_absent = False
        place.save(update_fields=["is_on_offer", "is_absent"])
        sentence = _("{player} takes back their offer, and plays on.", player=named(user))
        held.publish(announce("stayed", sentence))
        _tell_the_others(held, place)


def take_seat(user: User, table_id: str, seat: int, invitation: str = "") -> None:
    with locked(table_id) as held:
        if not Snapshot.objects.get(table=table_id).invites(invitation):
            held.require_visible(user)
        offered = next((place for place in _on_offer(held) if place.seat == seat), None)
        if offered is None:
            raise Conflict(gettext("That seat is not on offer. Someone may have just taken it."))
        substitution.hand_over(held, offered.user, user)


def _on_offer(held: Held) -> list[Occupancy]:
    return [place for place in held.seated if place.is_on_offer]


def _tell_the_others(held: Held, resigner: Occupancy) -> None:
    others = [each for each in held.seated if each is not resigner]
    hooks().interrupted_repeatably(
        held.table, others, held.now, Change.RESIGNATION, by=resigner.user_id
    )
