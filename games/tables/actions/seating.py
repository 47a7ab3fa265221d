"""Who sits at a table before the deal, and what its host can do about it."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.engine import phrases
from games.engine.events import announce
from games.exceptions import Conflict, Forbidden, Illegal
from games.locking import Lock, lock_rows
from games.tables import faults
from games.tables.actions import anonymity, bots, dealing, reserving
from games.tables.hooks import Change, get_hooks
from games.tables.locks import LockedTable, lock_table
from games.tables.models import (
    UNFINISHED,
    Host,
    Level,
    Occupancy,
    Oversight,
    Removal,
    Snapshot,
    Status,
    Table,
)
from games.tables.rendering.sentences import refer_to

MAX_TABLES = 20


def join_table(user: User, table_id: str, invitation: str = "", *, by_token: bool = False) -> None:
    with faults.contain_faults(table_id), lock_table(table_id) as locked:
        if not Snapshot.objects.get(table=table_id).invites(invitation):
            locked.require_visible(user)
        _require_open(locked)
        if locked.has_had(user):
            raise Conflict(_("You already sit at this table."), "already_seated")
        locked.require_person(by_token)
        reserving.require_not_removed(locked.table, user)
        if len(locked.seated) >= locked.table.seats:
            raise Conflict(_("This table is full. Try another, or open your own."), "table_full")
        reserving.require_free_seat(locked, user)
        get_hooks().admit_beside(user, locked.table)
        seat_member(locked, user)
        locked.publish()
        dealing.deal_if_full(locked)


def leave_table(user: User, table_id: str) -> None:
    """A kept seat stays kept when its member stands up. Leaving while not in it gives it up."""
    with lock_table(table_id) as locked:
        if locked.table.status == Status.OPEN and user in locked.awaited:
            reserving.release_seat(locked, user)
            locked.publish()
            get_hooks().declined_seat(locked.table, user)
            return
        occupancy = locked.get_occupancy(user)
        _require_open(locked)
        locked.occupancies.remove(occupancy)
        occupancy.delete()
        if locked.table.host_id != user.pk or locked.table.by_dealer:
            locked.publish()
        elif locked.people:
            _pass_hosting(locked, locked.people[0])
        else:
            _void(locked)


def reserve_seat(host: User, table_id: str, member: User) -> None:
    with lock_table(table_id) as locked:
        _require_host(locked, host)
        reserving.keep_seat(locked, member)
        locked.publish()
        if member in locked.awaited:
            get_hooks().reserved(locked.table, [member], locked.snapshot.invitation)


def remove_player(host: User, table_id: str, member: User) -> None:
    """From their seat, or from one that is kept for them. Only a reservation lets them back."""
    with lock_table(table_id) as locked:
        _require_host(locked, host)
        anonymity.require_no_guest_list(locked.table)
        if member == host:
            raise Illegal(_("To give up your own seat, leave the table."), "own_seat")
        occupancy = next((each for each in locked.people if each.user_id == member.pk), None)
        if occupancy is None and member not in locked.awaited:
            raise Conflict(_("%s has no seat at this table.") % member.username, "not_seated")
        if occupancy:
            locked.occupancies.remove(occupancy)
            occupancy.delete()
        reserving.release_seat(locked, member)
        Removal.objects.get_or_create(table=locked.table, user=member)
        sentence = phrases.phrase("The host has removed {player}.", player=refer_to(member))
        locked.publish(announce("removed", sentence))
        get_hooks().removed(locked.table, member)


def cancel_table(host: User, table_id: str) -> None:
    with lock_table(table_id) as locked:
        _require_host(locked, host)
        _void(locked)
        others = [each for each in locked.hosts if each.user_id != host.pk]
        get_hooks().cancelled(locked.table, others, locked.now)


def start_table(host: User, table_id: str) -> None:
    """Deals now to those who are here, if the game allows so many."""
    with faults.contain_faults(table_id), lock_table(table_id) as locked:
        _require_host(locked, host)
        if not locked.table.may_start:
            raise Conflict(
                _("The players joined for a later start. Wait for it, or cancel."), "too_early"
            )
        if not locked.people or len(locked.seated) not in locked.table.seat_counts:
            raise Conflict(
                _("There are too few players to deal. Wait for more, or invite some."),
                "too_few_players",
            )
        locked.table.seats = len(locked.seated)
        get_hooks().released(locked.table, locked.awaited)
        for member in locked.awaited:
            reserving.release_seat(locked, member)
        dealing.deal_table(locked)


def fill_with_bots(host: User, table_id: str, level: str = Level.WEAK) -> None:
    """Gives a bot every free seat that is kept for nobody."""
    with faults.contain_faults(table_id), lock_table(table_id) as locked:
        _require_host(locked, host)
        if locked.unreserved_seats < 1:
            raise Conflict(_("Every seat is taken, or kept for someone."), "table_full")
        seat_bots(locked, locked.unreserved_seats, level)
        locked.publish()
        dealing.deal_if_full(locked)


def seat_member(
    locked: LockedTable, user: User, seat: int | None = None, bot_level: str = ""
) -> Occupancy:
    if not bot_level:
        _admit(locked, user)
    elif locked.table.is_hosted:
        raise Illegal(_("Bots cannot play a hosted game: they do not know its rules."), "hosted")
    elif locked.table.people_only:
        raise Illegal(_("This table is for people only, so it seats no bots."), "people_only")
    occupancy = Occupancy(
        table=locked.table, user=user, seat=seat, joined_at=locked.now, bot_level=bot_level
    )
    locked.occupancies.append(occupancy)
    occupancy.save()
    return occupancy


def seat_bots(locked: LockedTable, wanted: int, level: str) -> None:
    bots.require_level(level)
    bots.require_room(locked, wanted)
    for _bot in range(wanted):
        seat_member(locked, bots.find_spare_bot(locked), bot_level=level)


def _admit(locked: LockedTable, user: User) -> None:
    # The member's own lock, so that joining two tables at once cannot pass the limit.
    check_admission(locked.table, lock_rows(Lock.MEMBER, User.with_bots.filter(pk=user.pk)).get())


def check_admission(table: Table, user: User) -> None:
    """Writes nothing. The answer holds only under the member's lock."""
    sitting = Occupancy.objects.filter(user=user, left_at=None, table__status__in=UNFINISHED)
    if sitting.count() >= MAX_TABLES:
        raise Conflict(
            _("A member may sit at %d unfinished tables. Finish or leave one first.") % MAX_TABLES,
            "too_many_tables",
        )
    if Oversight.objects.filter(table=table, dealer=user, has_looked=True).exists():
        raise Forbidden(
            _("%s has seen this table’s hands as a dealer, and can never sit at it.")
            % user.username,
            "has_looked",
        )
    if table.is_hosted and Host.objects.filter(table=table, user=user).exists():
        raise Forbidden(
            _("%s sees or has seen this table as its host, and can never sit at it.")
            % user.username,
            "is_host",
        )
    get_hooks().admit(user, table)


def _require_open(locked: LockedTable) -> None:
    if locked.table.status == Status.VOID:
        raise Conflict(_("This table was cancelled."), "cancelled")
    if locked.table.status != Status.OPEN:
        raise Conflict(
            _("The cards have been dealt at this table, so its seats are fixed."), "already_dealt"
        )


def _require_host(locked: LockedTable, user: User) -> None:
    locked.require_visible(user)
    if locked.table.host_id != user.pk and not locked.find_host(user):
        raise Forbidden(_("Only the host can do that."), "not_host")
    _require_open(locked)


def _pass_hosting(locked: LockedTable, heir: Occupancy) -> None:
    locked.table.host_id = heir.user_id
    sentence = phrases.phrase(
        "The host has left, so {player} is the host now.", player=refer_to(heir.user)
    )
    locked.publish(announce("host", sentence))
    get_hooks().interrupted(locked.table, [heir], locked.now, Change.NEW_HOST)


def _void(locked: LockedTable) -> None:
    locked.table.status, locked.table.ended_at = Status.VOID, locked.now
    locked.publish(
        announce("cancelled", phrases.phrase("The table was cancelled before the deal."))
    )
    guests = [each for each in locked.seated if each.user_id != locked.table.host_id]
    get_hooks().interrupted(locked.table, guests, locked.now)
    get_hooks().released(locked.table, locked.awaited)
