"""What follows from a table's steps. Each runs inside the table's transaction."""

from collections.abc import Sequence
from datetime import datetime

from django.utils.translation import gettext as _

from accounts.models import User
from games.notices import outbox
from games.notices.models import Kind
from games.tables.models import Occupancy, Table
from games.tables.refusals import Forbidden
from league.standings import ledger


def admit(user: User, table: Table) -> None:
    if not user.is_active:
        raise Forbidden(_("That account is closed."))


def dealt(table: Table, seated: Sequence[Occupancy], now: datetime) -> None:
    outbox.tell(table, seated, Kind.DEAL, "", now)


def stepped(table: Table, seated: Sequence[Occupancy], now: datetime) -> None:
    assert table.phase is not None
    outbox.tell(table, seated, Kind.PHASE, table.phase.key, now)


def ended(table: Table, seated: Sequence[Occupancy], now: datetime) -> None:
    if table.ranked:
        ledger.pay_out(table, seated, now)
    outbox.tell(table, seated, Kind.RESULT, "", now)


def interrupted(table: Table, seated: Sequence[Occupancy], now: datetime) -> None:
    outbox.tell(table, seated, Kind.INTERRUPTION, str(table.revision), now)
