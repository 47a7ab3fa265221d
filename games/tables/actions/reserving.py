"""Seats that are kept for named members, and members whom a host has sent away."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.exceptions import Conflict, Forbidden, Illegal
from games.tables.actions import anonymity
from games.tables.locks import LockedTable
from games.tables.models import Removal, Reservation, Table


def keep_seat(locked: LockedTable, member: User) -> None:
    """The caller publishes the table. It undoes a removal."""
    anonymity.require_no_guest_list(locked.table)
    if member.is_suspended or member.is_placeholder or member.is_guest or not member.is_active:
        raise Illegal(_("%s is not an active member.") % member.username, "inactive_member")
    if locked.find_host(member):
        raise Illegal(_("%s hosts this game, and so takes no seat.") % member.username, "is_host")
    if is_reserved_for(locked, member):
        raise Conflict(_("A seat is kept for %s already.") % member.username, "already_reserved")
    if not locked.has_had(member) and locked.unreserved_seats < 1:
        raise Illegal(_("No seat is left to keep for %s.") % member.username, "too_many_reserved")
    Removal.objects.filter(table=locked.table, user=member).delete()
    locked.reservations.append(Reservation.objects.create(table=locked.table, user=member))
    locked.table.is_reserved = True


def release_seat(locked: LockedTable, member: User) -> None:
    """If one is kept for them. The caller publishes the table."""
    for kept in [each for each in locked.reservations if each.user_id == member.pk]:
        locked.reservations.remove(kept)
        kept.delete()


def is_reserved_for(locked: LockedTable, member: User) -> bool:
    return any(each.user_id == member.pk for each in locked.reservations)


def require_free_seat(locked: LockedTable, user: User) -> None:
    if locked.unreserved_seats < 1 and not is_reserved_for(locked, user):
        raise Forbidden(_("The free seats are kept for others. You can watch."), "reserved")


def require_not_removed(table: Table, user: User) -> None:
    if Removal.objects.filter(table=table, user=user).exists():
        raise Forbidden(_("The host has removed you from this table."), "removed")
