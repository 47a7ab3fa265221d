"""Moves and Ready."""

from typing import Annotated

from ninja import Router
from ninja.params.functions import Header
from pydantic import Field

from games.engine.values import Json
from games.tables import access
from games.tables.actions import play
from league.api.callers import MemberCall, is_by_token
from league.api.reference import route_action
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


@route_action(router, "moves", "Make a move")
def move(request: MemberCall, table_id: str, body: Play, key: str = IDEMPOTENCY_KEY) -> Table:
    """A repeat with the same `Idempotency-Key` changes nothing and answers 200.

    A table for people only refuses a token. At any other, the result marks your seat.
    """
    locked = play.submit_moves(
        request.auth, table_id, body.phase, [body.move], key, by_token=is_by_token(request)
    )
    return Table.of(access.get_visible_table(request.auth, table_id, locked=locked))


@route_action(router, "ready", "Say whether you are Ready")
def set_ready(request: MemberCall, table_id: str, body: Readiness) -> Table:
    """At a brisk or live table, the last Ready closes the phase. A new move clears yours."""
    play.set_ready(request.auth, table_id, body.phase, body.ready, by_token=is_by_token(request))
    return Table.of(access.get_visible_table(request.auth, table_id))
