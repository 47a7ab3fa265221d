"""A dealer's powers over every game in play at once, as for a holiday."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.desk.authority import require_dealer
from games.desk.deeds import Deed
from games.desk.one_table import require_extension
from games.engine.events import announce
from games.engine.phrases import _
from games.tables import deadlines, pausing
from games.tables.locking import Held
from games.tables.models import IN_PLAY, Status, Table
from games.tables.refusals import Conflict


@dataclass(frozen=True)
class Tally:
    changed: int
    left: int


def pause(dealer: User, reason: str = "") -> Tally:
    """The dealer's own tables stop too, since that favours nobody. Practice goes on."""
    deed = Deed(dealer, _("Paused every table."), reason)

    def stop(held: Held) -> bool:
        table = held.table
        if table.is_running and not table.is_practice:
            table.in_league_pause, table.fault = True, ""
            pausing.stop(held, deed.signed)
        elif table.resumes_at and not table.in_league_pause:
            # Or the end of the players' own pause would start their clock in the midst of it.
            table.in_league_pause = True
            held.publish(announce("paused", deed.signed))
        else:
            return False
        return True

    return _at_each(dealer, deed, IN_PLAY, stop)


def resume(dealer: User, reason: str = "", *, faulty: bool = False, agreed: bool = False) -> Tally:
    """Undoes a pause of every table. One that was paused by itself, as for a dispute, stays so."""
    deed = Deed(dealer, _("Resumed play across the league."), reason)

    def restart(held: Held) -> bool:
        table, is_own = held.table, held.has_had(dealer)
        if table.resumes_at and (is_own or not agreed):
            if table.in_league_pause:
                table.in_league_pause = False
                sentence = _("The league plays on, but the players’ own pause stands.")
                held.publish(announce("paused", sentence))
            return False
        if table.fault and (is_own or not faulty):
            return False
        if not (table.in_league_pause or table.fault or table.resumes_at):
            return False
        pausing.restart(held, deed.signed)
        return True

    return _at_each(dealer, deed, (Status.PAUSED,), restart)


def extend(dealer: User, length: timedelta, reason: str = "") -> Tally:
    """All but the dealer's own tables."""
    require_extension(length)
    what = _("Extended deadlines across the league by {time}.", time=deadlines.span(length))
    deed = Deed(dealer, what, reason)

    def lengthen(held: Held) -> bool:
        if held.has_had(dealer):
            return False
        deadlines.extend(held, length, deed.signed)
        return True

    return _at_each(dealer, deed, IN_PLAY, lengthen)


@transaction.atomic
def _at_each(
    dealer: User, deed: Deed, statuses: tuple[Status, ...], act: Callable[[Held], bool]
) -> Tally:
    require_dealer(dealer)
    # In the order in which an outage takes the same locks.
    tables = Table.objects.select_for_update(no_key=True).filter(status__in=statuses).order_by("pk")
    changed = 0
    for table in tables:
        # A phase that is overdue, or a game that is not installed, holds up no other.
        with suppress(Conflict):
            changed += act(Held(table, timezone.now()))
    # One entry, with no count: everyone reads it, and some of the tables are private.
    deed.record(None)
    return Tally(changed, len(tables) - changed)
