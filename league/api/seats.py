"""A table before the deal."""

from ninja import Router

from games.tables import access, seating
from games.tables.models import Status
from games.tables.refusals import Unknown
from league.api.callers import MemberCall
from league.api.reference import refuses
from league.api.shapes import Table

router = Router(tags=["Seats"])
AT_A_TABLE = refuses(403, 404, 409)


@router.post(
    "/tables/{table_id}/join", response=Table, summary="Take a seat", openapi_extra=AT_A_TABLE
)
def join(request: MemberCall, table_id: str, invitation: str = "") -> Table:
    """A private table needs its `invitation`."""
    seating.join(request.auth, table_id, invitation)
    return Table.of(access.look(request.auth, table_id))


@router.post(
    "/tables/{table_id}/leave", response=Table, summary="Give up a seat", openapi_extra=AT_A_TABLE
)
def leave(request: MemberCall, table_id: str) -> Table:
    """Before the deal only. A table that everyone has left is void."""
    before = access.look(request.auth, table_id)
    seating.leave(request.auth, table_id)
    try:
        return Table.of(access.look(request.auth, table_id, before.invitation))
    except Unknown:
        # A private table that is no longer open is closed to guests. Answer with it as it was left.
        stayed = [player.name for player in before.players if player.name != request.auth.username]
        status = Status.OPEN if stayed else Status.VOID
        left = {"players": stayed, "status": status, "invitation": None}
        return Table.of(before).model_copy(update=left)


@router.post(
    "/tables/{table_id}/start", response=Table, summary="Deal now", openapi_extra=AT_A_TABLE
)
def start(request: MemberCall, table_id: str) -> Table:
    """For the host: deals to those who are here, if the game takes so many."""
    seating.start(request.auth, table_id)
    return Table.of(access.look(request.auth, table_id))


@router.post(
    "/tables/{table_id}/cancel", response=Table, summary="Cancel a table", openapi_extra=AT_A_TABLE
)
def cancel(request: MemberCall, table_id: str) -> Table:
    """For the host, before the deal."""
    seating.cancel(request.auth, table_id)
    return Table.of(access.look(request.auth, table_id))
