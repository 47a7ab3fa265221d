"""Same again: a new table on a finished one's terms, to which the same people are invited."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.events import announce
from games.engine.phrases import phrase
from games.exceptions import Conflict, Forbidden
from games.tables.actions import anonymity, dealing, opening, reserving, seating
from games.tables.hooks import get_hooks
from games.tables.locks import LockedTable, lock_table
from games.tables.models import Occupancy, Pace, Snapshot, Status, Table


@dataclass(frozen=True)
class Guest:
    """One of the finished game's players, and their answer."""

    user: User
    has_sat: bool
    has_declined: bool


def find_rematch(finished: Table) -> Table | None:
    """A cancelled one makes way for another."""
    return Table.objects.filter(~Q(status=Status.VOID), follows=finished).first()


def list_guests(rematch: Table) -> list[Guest]:
    """Those who held the seats at the end, but for bots and members who can no longer sit."""
    seated = {*Occupancy.objects.filter(table=rematch).values_list("user", flat=True)}
    players = Occupancy.objects.filter(
        table=rematch.follows_id,
        left_at=None,
        bot_level="",
        user__is_active=True,
        user__is_suspended=False,
    )
    return [
        Guest(each.user, each.user_id in seated, each.declines_rematch)
        for each in players.select_related("user").order_by("seat")
    ]


def may_rank(user: User, finished: Table) -> bool:
    return user.may_host_ranked if finished.is_hosted else get_hooks().may_rank(user)


def play_again(user: User, table_id: str) -> Table:
    """The first to ask opens the table, and the others take their seats at it."""
    with lock_table(table_id) as finished:
        _require_finished(finished, user)
        rematch = find_rematch(finished.table)
        if rematch is None:
            return _open_rematch(finished, user)
        # No job locks a finished table together with another, so this order cannot deadlock.
        with lock_table(rematch.pk) as locked:
            if locked.has_had(user) or locked.find_host(user):
                return rematch
            if finished.find_host(user):
                raise Conflict(
                    _("Another host has opened the next table, and can add you to it."), "opened"
                )
            if locked.table.status != Status.OPEN:
                raise Conflict(_("The next game has begun without you."), "already_dealt")
        Occupancy.objects.filter(table=table_id, user=user).update(declines_rematch=False)
        seating.join_table(user, rematch.pk, Snapshot.objects.get(table=rematch).invitation)
        finished.publish()
        return rematch


def decline_rematch(user: User, table_id: str) -> None:
    """The seat stays free for anyone else, and they can still change their mind."""
    with lock_table(table_id) as finished:
        occupancy = finished.get_occupancy(user)
        rematch = find_rematch(finished.table)
        if rematch is None or rematch.status != Status.OPEN:
            raise Conflict(_("No invitation to play again is open."), "not_invited")
        with lock_table(rematch.pk) as locked:
            if locked.has_had(user):
                raise Conflict(
                    _("You have a seat at the next table. Leave it there."), "already_seated"
                )
            if occupancy.declines_rematch:
                return
            Occupancy.objects.filter(pk=occupancy.pk).update(declines_rematch=True)
            reserving.release_seat(locked, user)
            locked.publish()
            finished.publish()
            get_hooks().declined_rematch(locked.table, user)


def _require_finished(finished: LockedTable, user: User) -> None:
    is_host = finished.find_host(user) is not None
    if not is_host:
        finished.get_occupancy(user)
    if finished.table.stored_result is None:
        raise Conflict(_("This game has not finished."), "not_finished")
    if finished.table.is_hosted and not is_host and not find_rematch(finished.table):
        raise Forbidden(_("Only a host can open this game again."), "not_host")


def _open_rematch(finished: LockedTable, user: User) -> Table:
    """Always a member's own table, so that no tap adds a game to the season, or a prize."""
    old = finished.table
    levels = Counter(each.bot_level for each in finished.seated if each.bot_level)
    rematch = opening.open_table(
        user,
        old.game,
        old.seats,
        Pace(old.pace),
        name="" if old.by_dealer else old.name,
        ranked=old.ranked and not levels and may_rank(user, old),
        private=old.private,
        options=old.options,
        least_reliability=old.least_reliability,
        allows_extensions=old.allows_extensions,
        shows_ready=old.shows_ready,
        allows_private_talks=old.allows_private_talks,
        anonymous=old.anonymous,
        people_only=old.people_only,
        follows=old,
    )
    if levels:
        _seat_bots(rematch, levels)
    Occupancy.objects.filter(table=old).update(declines_rematch=False)
    invited = [guest.user for guest in list_guests(rematch) if not guest.has_sat]
    if invited and old.is_reserved:
        _keep_seats(rematch, invited)
    if invited:
        opener = anonymity.refer_to_player(user, old)
        sentence = phrase("{player} invites everyone to play again.", player=opener)
        finished.publish(announce("rematch", sentence))
        get_hooks().invited_to_rematch(old, user, invited)
    else:
        finished.publish()
    return rematch


def _keep_seats(rematch: Table, invited: list[User]) -> None:
    with lock_table(rematch.pk) as locked:
        for member in invited:
            reserving.keep_seat(locked, member)
        locked.publish()


def _seat_bots(rematch: Table, levels: Counter[str]) -> None:
    with lock_table(rematch.pk) as locked:
        for level, count in levels.items():
            seating.seat_bots(locked, count, level)
        dealing.deal_if_full(locked)
