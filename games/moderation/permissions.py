"""Who has a dealer's powers at which table. `None` is the operator, at the command line."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Someone, User
from games.exceptions import Forbidden
from games.tables.locks import LockedTable, lock_table
from games.tables.models import Occupancy, Oversight, Table, could_be_code


def list_dealers_tables(dealer: User) -> QuerySet[Table]:
    """The tables that their desk lists, even those where they have sat and so may not act."""
    if dealer.is_suspended or not dealer.is_active:
        return Table.objects.none()
    if dealer.is_staff:
        return Table.objects.all()
    named = Oversight.objects.filter(dealer=dealer, is_named=True)
    return Table.objects.filter(pk__in=named.values("table"))


def may_deal(user: Someone, table_id: str) -> bool:
    if not user.is_authenticated:
        return False
    theirs = list_dealers_tables(user).filter(pk=table_id).exclude(occupancies__user=user)
    return theirs.exists() and not user.owes_second_step


def takes_part(member: User, tables: QuerySet[Table]) -> bool:
    """Whether they have had a seat at any of these tables, or host one."""
    is_host = Q(hosts__user=member, hosts__left_at=None)
    return tables.filter(Q(occupancies__user=member) | is_host).exists()


def require_dealer(dealer: User) -> None:
    if dealer.has_desk and dealer.owes_second_step:
        raise Forbidden(
            _("In this league a dealer must use a passkey or a one-time code first."), "second_step"
        )
    if not dealer.is_dealer:
        raise Forbidden(_("Only one of the league’s dealers can do that."), "not_dealer")


def require_authority(dealer: User, table_id: str) -> None:
    """A member gets one answer whether or not there is such a table."""
    is_theirs = could_be_code(table_id) and list_dealers_tables(dealer).filter(pk=table_id).exists()
    if not is_theirs or dealer.owes_second_step:
        require_dealer(dealer)
    elif Occupancy.objects.filter(table=table_id, user=dealer).exists():
        raise Forbidden(
            _("You have had a seat at this table, so another dealer must run it."), "has_sat"
        )


@contextmanager
def lock_as_dealer(dealer: User | None, table_id: str) -> Iterator[LockedTable]:
    if dealer:
        require_authority(dealer, table_id)
    with lock_table(table_id) as locked:
        # Check again under the lock, or a dealer could take a seat while looking at the hands.
        if dealer:
            require_authority(dealer, table_id)
        yield locked
