"""Moves and Ready."""

from typing import Annotated

from ninja import Router
from ninja.params.functions import Header
from pydantic import Field

from games.engine.values import Json
from games.tables import access
from games.tables.actions import play
from league.api.callers import MemberCall
from league.api.reference import document_errors
from league.api.schemas import Body, Table

router = Router(tags=["Play"])

PhaseKey = Annotated[str, Field(description="The table's `phase.key`, as you last saw it.")]
IDEMPOTENCY_KEY = Header(
    "", alias="Idempotency-Key", description="Any text that is new for each move that you mean."
)


class Play(Body):
    phase: PhaseKey
    move: Json


class Readiness(Body):
    phase: PhaseKey
    ready: bool


@router.post(
    "/tables/{table_id}/moves",
    response=Table,
    summary="Make a move",
    openapi_extra=document_errors(403, 404, 409),
)
def move(request: MemberCall, table_id: str, body: Play, key: str = IDEMPOTENCY_KEY) -> Table:
    """A repeat with the same `Idempotency-Key` changes nothing and answers 200."""
    locked = play.submit_moves(request.auth, table_id, body.phase, [body.move], key)
    return Table.of(access.get_visible_table(request.auth, table_id, locked=locked))


@router.post(
    "/tables/{table_id}/ready",
    response=Table,
    summary="Say whether you are Ready",
    openapi_extra=document_errors(403, 404, 409),
)
def set_ready(request: MemberCall, table_id: str, body: Readiness) -> Table:
    """At a brisk or live table, the last Ready closes the phase. A new move clears yours."""
    play.set_ready(request.auth, table_id, body.phase, body.ready)
    return Table.of(access.get_visible_table(request.auth, table_id))
