"""A player's extension, the players' own pause, resigning, and taking a seat on offer."""

from ninja import Router
from pydantic import Field

from games.tables import access
from games.tables.actions import resignation
from games.tables.timing import extensions, proposals
from league.api.callers import MemberCall, is_by_token
from league.api.playing import PhaseKey
from league.api.reference import route_action
from league.api.schemas import Body, Table

router = Router(tags=["Absence"])


class Extension(Body):
    phase: PhaseKey


class Pause(Body):
    days: int = Field(
        ge=1, le=proposals.MAX_PAUSE_DAYS, description="At the live pace a day is 2 minutes."
    )


class Substitution(Body):
    seat: int = Field(ge=0, description="One of the table's `offered_seats`.")


@route_action(router, "extension", "Use your extension")
def use_extension(request: MemberCall, table_id: str, body: Extension) -> Table:
    """Once for a seat in a game. The deadline moves back by 24 hours, at the table's pace."""
    extensions.use_extension(request.auth, table_id, body.phase)
    return Table.of(access.get_visible_table(request.auth, table_id))


@route_action(router, "pause", "Propose a pause, or agree to one")
def agree_to_pause(request: MemberCall, table_id: str, body: Pause) -> Table:
    """The clock stops once everyone still in has sent the same number of days."""
    proposals.agree_to_pause(request.auth, table_id, body.days)
    return Table.of(access.get_visible_table(request.auth, table_id))


@route_action(router, "play-on", "Propose to end a pause, or agree to")
def agree_to_resume(request: MemberCall, table_id: str) -> Table:
    """The players' own pause ends early once everyone still in has sent this."""
    proposals.agree_to_resume(request.auth, table_id)
    return Table.of(access.get_visible_table(request.auth, table_id))


@route_action(router, "decline", "Say no to a proposal")
def decline(request: MemberCall, table_id: str) -> Table:
    """A single no drops the proposal."""
    proposals.decline_proposal(request.auth, table_id)
    return Table.of(access.get_visible_table(request.auth, table_id))


@route_action(router, "resign", "Offer your seat")
def resign(request: MemberCall, table_id: str) -> Table:
    """You keep it, and count as Ready, until a substitute takes it."""
    resignation.resign_seat(request.auth, table_id)
    return Table.of(access.get_visible_table(request.auth, table_id))


@route_action(router, "stay", "Take back your offer")
def stay(request: MemberCall, table_id: str) -> Table:
    """The table waits for your Ready again."""
    resignation.withdraw_resignation(request.auth, table_id)
    return Table.of(access.get_visible_table(request.auth, table_id))


@route_action(router, "take-seat", "Take a seat on offer")
def take_seat(
    request: MemberCall, table_id: str, body: Substitution, invitation: str = ""
) -> Table:
    """For a member who has seen none of its secrets. A private table needs its `invitation`."""
    resignation.take_seat(
        request.auth, table_id, body.seat, invitation, by_token=is_by_token(request)
    )
    return Table.of(access.get_visible_table(request.auth, table_id))
