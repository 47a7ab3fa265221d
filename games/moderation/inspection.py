"""A dealer's look at the hands. The players see each one, and it bars the dealer from a seat."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.events import DEALER, announce
from games.engine.phrases import Phrase, phrase
from games.engine.ruleset import Room
from games.exceptions import Conflict
from games.moderation.audit import AuditEntry
from games.moderation.permissions import lock_as_dealer
from games.tables import faults
from games.tables.locks import LockedTable
from games.tables.models import IN_PLAY, Oversight
from games.tables.sitters import list_sitters
from games.tables.timing import pauses


@dataclass(frozen=True)
class Inspection:
    view: Any
    teams: list[Room]
    names: list[tuple[str, str]]
    """At an anonymous table, each alias and whose it is."""


def inspect_hands(
    dealer: User, table_id: str, reason: str = "", *, diaries: bool = False
) -> Inspection:
    """With `diaries`, the caller may show every room as well."""
    if diaries:
        what = phrase("Looked at every hand, pending move, diary and private room.")
    else:
        what = phrase("Looked at every hand and pending move.")
    with faults.contain_faults(table_id, pause=False), lock_as_dealer(dealer, table_id) as locked:
        if locked.table.anonymous:
            what = phrase("{look} Saw who is behind each alias.", look=what)
        _record_look(locked, dealer, what, reason)
        real = {each.user_id: each.user.username for each in locked.occupancies}
        sitters = list_sitters(locked.table, locked.occupancies)
        names = [(each.alias, real[each.account]) for each in sitters if each.alias]
        return Inspection(locked.game.view(DEALER), locked.game.list_rooms(DEALER), names)


def inspect_room(dealer: User, table_id: str) -> list[Room]:
    """Gives the teams, and the caller may show one room. The log keeps secret which."""
    with faults.contain_faults(table_id, pause=False), lock_as_dealer(dealer, table_id) as locked:
        _record_look(locked, dealer, phrase("Looked at a diary or a private room."), "")
        return locked.game.list_rooms(DEALER)


def inspect_talk(dealer: User, table_id: str) -> None:
    """The caller may then show what is said openly at a private table."""
    with lock_as_dealer(dealer, table_id) as locked:
        entry = AuditEntry(dealer, phrase("Read the table talk."))
        locked.publish(announce("read", entry.signed))
        entry.record(locked.table)


def _record_look(locked: LockedTable, dealer: User, what: Phrase, reason: str) -> None:
    if locked.table.status not in IN_PLAY:
        raise Conflict(_("A dealer can look only while the game is in play."), "not_in_play")
    if not pauses.is_installed(locked.table):
        raise Conflict(
            _("This table’s game is not installed, so it cannot be shown."), "not_installed"
        )
    entry = AuditEntry(dealer, what, reason)
    Oversight.objects.update_or_create(
        table=locked.table, dealer=dealer, defaults={"has_looked": True}
    )
    locked.publish(announce("looked", entry.signed))
    entry.record(locked.table)
