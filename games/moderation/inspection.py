"""A dealer's look at the hands. The players see each one, and it bars the dealer from a seat."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.events import DEALER, announce
from games.engine.phrases import phrase
from games.exceptions import Conflict
from games.moderation.audit import AuditEntry
from games.moderation.permissions import lock_as_dealer
from games.tables import faults
from games.tables.models import IN_PLAY, Occupancy, Oversight
from games.tables.timing import pauses


@dataclass(frozen=True)
class Inspection:
    view: Any
    diarists: list[Occupancy]
    """The players whose diaries the dealer may read during this look."""


def inspect_hands(
    dealer: User, table_id: str, reason: str = "", *, diaries: bool = False
) -> Inspection:
    with faults.contain_faults(table_id, pause=False), lock_as_dealer(dealer, table_id) as locked:
        if locked.table.status not in IN_PLAY:
            raise Conflict(_("A dealer can look only while the game is in play."), "not_in_play")
        if not pauses.is_installed(locked.table):
            raise Conflict(
                _("This table’s game is not installed, so it cannot be shown."), "not_installed"
            )
        if diaries:
            entry = AuditEntry(
                dealer, phrase("Looked at every hand, pending move and diary."), reason
            )
        else:
            entry = AuditEntry(dealer, phrase("Looked at every hand and pending move."), reason)
        Oversight.objects.update_or_create(
            table=locked.table, dealer=dealer, defaults={"has_looked": True}
        )
        locked.publish(announce("looked", entry.signed))
        entry.record(locked.table)
        return Inspection(locked.game.view(DEALER), locked.occupancies if diaries else [])
