"""Who has a dealer's powers at which table. `None` is the operator, at the command line."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Someone, User
from games.tables.locking import Held, locked
from games.tables.models import Occupancy, Oversight, Table, could_be_code
from games.tables.refusals import Forbidden


def tables_of(dealer: User) -> QuerySet[Table]:
    """Those on their desk, with any where a seat of their own leaves them no power."""
    if dealer.is_suspended or not dealer.is_active:
        return Table.objects.none()
    if dealer.is_staff:
        return Table.objects.all()
    named = Oversight.objects.filter(dealer=dealer, is_named=True)
    return Table.objects.filter(pk__in=named.values("table"))


def may_deal(user: Someone, table_id: str) -> bool:
    if not user.is_authenticated:
        return False
    return tables_of(user).filter(pk=table_id).exclude(occupancies__user=user).exists()


def require_dealer(dealer: User) -> None:
    if not dealer.is_dealer:
        raise Forbidden(_("Only one of the league’s dealers can do that."))


def require(dealer: User, table_id: str) -> None:
    """A member gets one answer whether or not there is such a table."""
    if not (could_be_code(table_id) and tables_of(dealer).filter(pk=table_id).exists()):
        require_dealer(dealer)
    elif Occupancy.objects.filter(table=table_id, user=dealer).exists():
        raise Forbidden(_("You have had a seat at this table, so another dealer must run it."))


@contextmanager
def dealing(dealer: User | None, table_id: str) -> Iterator[Held]:
    if dealer:
        require(dealer, table_id)
    with locked(table_id) as held:
        # Again under the lock, or one could take a seat and look at the hands in the same instant.
        if dealer:
            require(dealer, table_id)
        yield held
