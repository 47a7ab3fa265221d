"""Formats, and a hosted table's co-hosts."""

from ninja import Query, Router
from pydantic import BaseModel, Field

from games.engine.values import Json
from games.exceptions import NotFound
from games.tables import access, formats, plugins
from games.tables.actions import hosting
from league.api.callers import Call, MemberCall
from league.api.reference import route_action
from league.api.schemas import Member, Page, Paging, Table
from league.common.members import get_member

router = Router(tags=["Hosting"])


class Format(BaseModel):
    key: str
    game: str
    title: str
    options: Json = Field(description="Send them to open a table of this format.")
    is_own: bool = Field(description="False for one that comes with the site.")


class Formats(Page):
    items: list[Format]


@router.get("/formats", response=Formats, summary="List formats")
def list_formats(request: Call, paging: Query[Paging]) -> Formats:
    """Those that come with the site, and your own."""
    hosted = (ruleset for ruleset in plugins.list_playable().values() if ruleset.has_host)
    known = [each for ruleset in hosted for each in formats.list_formats(request.auth, ruleset)]
    items = [Format.model_validate(each, from_attributes=True) for each in known[paging.window]]
    return Formats(items=items, count=len(known))


@route_action(router, "add-host", "Add a co-host")
def add_host(request: MemberCall, table_id: str, body: Member) -> Table:
    """For the host. A co-host sees everything, makes the host's moves, and can never sit."""
    hosting.add_cohost(request.auth, table_id, get_member(body.name))
    return Table.of(access.get_visible_table(request.auth, table_id))


@route_action(router, "remove-host", "Dismiss a co-host, or step down")
def remove_host(request: MemberCall, table_id: str, body: Member) -> Table:
    """If the host steps down, the first co-host takes their place."""
    hosting.remove_host(request.auth, table_id, get_member(body.name))
    try:
        return Table.of(access.get_visible_table(request.auth, table_id))
    except NotFound:  # They have just left a private table, so they get its public side once more.
        return Table.of(access.get_table_for_dealer(table_id))
