"""Reading one table."""

from datetime import datetime

from django.http import HttpResponse
from ninja import Query, Router
from pydantic import BaseModel, Field

from games.engine.record import Record
from games.tables import access
from games.tables.history import build_record
from games.tables.timing import absence
from league.api.callers import Call
from league.api.reference import document_errors
from league.api.schemas import Page, Paging, Table
from league.common import streams

router = Router(tags=["Tables"])

STREAM = {
    200: {"description": "OK", "content": {"text/event-stream": {"schema": {"type": "string"}}}},
    204: {"description": "This server keeps no streams. Read the table now and then."},
}


class Event(BaseModel):
    number: int = Field(description="From 1, with no gaps, among the events that you may know.")
    at: datetime
    kind: str
    text: str
    private: bool = Field(description="Whether your seat was told this in secret.")


class Events(Page):
    items: list[Event]


@router.get(
    "/tables/{table_id}",
    response=Table,
    summary="Look at a table",
    openapi_extra=document_errors(404),
)
def read_table(request: Call, table_id: str, invitation: str = "") -> Table:
    """While it has a seat to take, a private table shows to a guest who has its `invitation`."""
    sight = access.get_visible_table(request.auth, table_id, invitation)
    absence.record_return(sight)
    return Table.of(sight)


@router.get(
    "/tables/{table_id}/events",
    response=Events,
    summary="List events",
    openapi_extra=document_errors(404),
)
def list_events(
    request: Call, table_id: str, paging: Query[Paging], invitation: str = ""
) -> Events:
    """Oldest first. For what is new, set `offset` to the last number that you have."""
    sight = access.get_visible_table(request.auth, table_id, invitation)
    items = [
        Event.model_validate(event, from_attributes=True)
        for event in sight.events(paging.offset, paging.size)
    ]
    return Events(items=items, count=sight.event_count())


@router.get(
    "/tables/{table_id}/stream",
    summary="Follow a table's changes",
    openapi_extra={"responses": STREAM | document_errors(404)["responses"]},
)
def follow_table(request: Call, table_id: str, invitation: str = "") -> HttpResponse:
    """Server-sent events. The first comes at once, and another whenever what you may see has
    changed. Each holds only an opaque token, so read the table to learn what is new.

    The stream ends when the server stops or your access does: connect again to learn which.
    """
    scheme, _space, token = request.headers.get("Authorization", "").partition(" ")
    token = token.strip() if scheme.lower() == "bearer" else ""
    return streams.open_stream(request, request.auth, table_id, invitation, token)


@router.get(
    "/tables/{table_id}/record",
    response=Record,
    summary="Get a finished game's record",
    openapi_extra=document_errors(404, 409),
)
def read_record(request: Call, table_id: str) -> Record:
    """The table's secret, every input and all that was shown, for `bluffhouse verify`."""
    return build_record(access.get_visible_table(request.auth, table_id))
