"""A table before the deal."""

from dataclasses import replace

from ninja import Router

from games.exceptions import NotFound
from games.tables import access
from games.tables.actions import practice, seating
from games.tables.models import Level, Status
from league.api.callers import MemberCall, is_by_token
from league.api.reference import route_action
from league.api.schemas import Member, Table
from league.common.members import get_member

router = Router(tags=["Seats"])


@route_action(router, "join", "Take a seat")
def join(request: MemberCall, table_id: str, invitation: str = "") -> Table:
    """A private table needs its `invitation`."""
    seating.join_table(request.auth, table_id, invitation, by_token=is_by_token(request))
    return Table.of(access.get_visible_table(request.auth, table_id))


@route_action(router, "leave", "Give up a seat")
def leave(request: MemberCall, table_id: str, invitation: str = "") -> Table:
    """Before the deal only. A table that every person has left is void. If a seat is kept for you
    and you are not in it, this gives it up; a private table then needs its `invitation`."""
    before = access.get_visible_table(request.auth, table_id, invitation)
    seating.leave_table(request.auth, table_id)
    try:
        return Table.of(
            access.get_visible_table(request.auth, table_id, before.invitation or invitation)
        )
    except NotFound:
        # A private table that is no longer open is closed to guests. Answer with it as it was left.
        stayed = [each for each in before.sitters if each.account != request.auth.pk]
        status = Status.VOID if all(each.bot_level for each in stayed) else Status.OPEN
        left = replace(before, sitters=stayed, invitation="")
        return Table.of(left).model_copy(update={"status": status})


@route_action(router, "reserve", "Keep a seat for a member")
def reserve(request: MemberCall, table_id: str, body: Member) -> Table:
    """For the host, before the deal. It lets back someone who was removed."""
    seating.reserve_seat(request.auth, table_id, get_member(body.name))
    return Table.of(access.get_visible_table(request.auth, table_id))


@route_action(router, "remove", "Remove a player")
def remove(request: MemberCall, table_id: str, body: Member) -> Table:
    """For the host, before the deal. They lose their seat, or the one kept for them, for good."""
    seating.remove_player(request.auth, table_id, get_member(body.name))
    return Table.of(access.get_visible_table(request.auth, table_id))


@route_action(router, "start", "Deal now")
def start(request: MemberCall, table_id: str) -> Table:
    """For the host: deals to those who are here, if the game takes so many."""
    seating.start_table(request.auth, table_id)
    return Table.of(access.get_visible_table(request.auth, table_id))


@route_action(router, "cancel", "Cancel a table")
def cancel(request: MemberCall, table_id: str) -> Table:
    """For the host, before the deal."""
    seating.cancel_table(request.auth, table_id)
    return Table.of(access.get_visible_table(request.auth, table_id))


@route_action(router, "fill", "Fill with bots")
def fill(request: MemberCall, table_id: str, bot_level: Level = Level.WEAK) -> Table:
    """For the host of an unranked table, before the deal: a bot takes each free seat."""
    seating.fill_with_bots(request.auth, table_id, bot_level)
    return Table.of(access.get_visible_table(request.auth, table_id))


@route_action(router, "abandon", "Abandon a practice game")
def abandon(request: MemberCall, table_id: str) -> Table:
    """It is void, and no longer counts among your unfinished tables."""
    practice.abandon_practice(request.auth, table_id)
    return Table.of(access.get_visible_table(request.auth, table_id))
