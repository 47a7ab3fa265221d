"""A dealer's look at the hands. The players see each one, and it bars the dealer from a seat."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext

from accounts.models import User
from games.desk.authority import dealing
from games.desk.deeds import Deed
from games.engine.events import DEALER, announce
from games.engine.phrases import _
from games.tables import faults, pausing
from games.tables.models import IN_PLAY, Occupancy, Oversight
from games.tables.refusals import Conflict


@dataclass(frozen=True)
class Look:
    view: Any
    diarists: list[Occupancy]
    """Those whose diaries this look opens."""


def look(dealer: User, table_id: str, reason: str = "", *, diaries: bool = False) -> Look:
    with faults.contained(table_id), dealing(dealer, table_id) as held:
        if held.table.status not in IN_PLAY:
            raise Conflict(gettext("A dealer can look only while the game is in play."))
        if not pausing.is_installed(held.table):
            raise Conflict(gettext("This table’s game is not installed, so it cannot be shown."))
        if diaries:
            deed = Deed(dealer, _("Looked at every hand, pending move and diary."), reason)
        else:
            deed = Deed(dealer, _("Looked at every hand and pending move."), reason)
        Oversight.objects.update_or_create(
            table=held.table, dealer=dealer, defaults={"has_looked": True}
        )
        held.publish(announce("looked", deed.signed))
        deed.record(held.table)
        return Look(held.game.view(DEALER), held.occupancies if diaries else [])
