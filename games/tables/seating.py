"""Who sits at a table before the deal, and what its host can do about it."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.engine import phrases
from games.engine.events import announce
from games.tables import bot_seats, dealing, faults
from games.tables.hooks import Change, hooks
from games.tables.levels import Level
from games.tables.locking import Held, locked
from games.tables.models import UNFINISHED, Occupancy, Oversight, Snapshot, Status
from games.tables.refusals import Conflict, Forbidden
from games.tables.speech import named

MOST_TABLES = 20


def join(user: User, table_id: str, invitation: str = "") -> None:
    with faults.contained(table_id), locked(table_id) as held:
        if not Snapshot.objects.get(table=table_id).invites(invitation):
            held.require_visible(user)
        _require_open(held)
        if held.has_had(user):
            raise Conflict(_("You already sit at this table."))
        if len(held.seated) >= held.table.seats:
            raise Conflict(_("This table is full. Try another, or open your own."))
        sit(held, user)
        held.publish()
        dealing.deal_if_full(held)


def leave(user: User, table_id: str) -> None:
    with locked(table_id) as held:
        place = held.place_of(user)
        _require_open(held)
        held.occupancies.remove(place)
        place.delete()
        if held.table.host_id != user.pk or held.table.by_dealer:
            held.publish()
        elif held.people:
            _pass_hosting(held, held.people[0])
        else:
            _void(held)


def cancel(host: User, table_id: str) -> None:
    with locked(table_id) as held:
        _require_host(held, host)
        _void(held)


def start(host: User, table_id: str) -> None:
    """Deals now to those who are here, if the game allows so many."""
    with faults.contained(table_id), locked(table_id) as held:
        _require_host(held, host)
        if not held.table.may_start:
            raise Conflict(_("The players joined for a later start. Wait for it, or cancel."))
        if not held.people or len(held.seated) not in held.table.ruleset.seat_counts:
            raise Conflict(_("There are too few players to deal. Wait for more, or invite some."))
        held.table.seats = len(held.seated)
        dealing.deal(held)


def fill(host: User, table_id: str, level: str = Level.WEAK) -> None:
    """Gives every free seat to a bot."""
    with faults.contained(table_id), locked(table_id) as held:
        _require_host(held, host)
        if len(held.seated) >= held.table.seats:
            raise Conflict(_("Every seat is taken."))
        seat_bots(held, held.table.seats - len(held.seated), level)
        held.publish()
        dealing.deal_if_full(held)


def sit(held: Held, user: User, seat: int | None = None, bot_level: str = "") -> Occupancy:
    if not bot_level:
        _admit(held, user)
    place = Occupancy(
        table=held.table, user=user, seat=seat, joined_at=held.now, bot_level=bot_level
    )
    held.occupancies.append(place)
    place.save()
    return place


def seat_bots(held: Held, wanted: int, level: str) -> None:
    bot_seats.require_level(level)
    bot_seats.require_room(held, wanted)
    for _bot in range(wanted):
        sit(held, bot_seats.spare_bot(held), bot_level=level)


def _admit(held: Held, user: User) -> None:
    # The member's own lock, so that joining two tables at once cannot pass the limit.
    user = User.objects.select_for_update(no_key=True).get(pk=user.pk)
    sitting = Occupancy.objects.filter(user=user, left_at=None, table__status__in=UNFINISHED)
    if sitting.count() >= MOST_TABLES:
        raise Conflict(
            _("A member may sit at %d unfinished tables. Finish or leave one first.") % MOST_TABLES
        )
    if Oversight.objects.filter(table=held.table, dealer=user, has_looked=True).exists():
        raise Forbidden(
            _("%s has seen this table’s hands as a dealer, and can never sit at it.")
            % user.username
        )
    hooks().admit(user, held.table)


def _require_open(held: Held) -> None:
    if held.table.status == Status.VOID:
        raise Conflict(_("This table was cancelled."))
    if held.table.status != Status.OPEN:
        raise Conflict(_("The cards have been dealt at this table, so its seats are fixed."))


def _require_host(held: Held, user: User) -> None:
    held.require_visible(user)
    if held.table.host_id != user.pk:
        raise Forbidden(_("Only the host can do that."))
    _require_open(held)


def _pass_hosting(held: Held, heir: Occupancy) -> None:
    held.table.host_id = heir.user_id
    sentence = phrases._("The host has left, so {player} is the host now.", player=named(heir.user))
    held.publish(announce("host", sentence))
    hooks().interrupted(held.table, [heir], held.now, Change.NEW_HOST)


def _void(held: Held) -> None:
    held.table.status, held.table.ended_at = Status.VOID, held.now
    held.publish(announce("cancelled", phrases._("The table was cancelled before the deal.")))
    guests = [each for each in held.seated if each.user_id != held.table.host_id]
    hooks().interrupted(held.table, guests, held.now)
