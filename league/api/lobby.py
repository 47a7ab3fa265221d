"""Finding a table, and opening one."""

from datetime import UTC, datetime
from typing import Annotated

from django.utils.translation import gettext as _
from ninja import Query, Router
from pydantic import BeforeValidator, Field

from games.engine.values import Json
from games.exceptions import Illegal
from games.tables import access, plugins
from games.tables.actions import opening
from games.tables.models import Level, Pace
from league.api.callers import Call, MemberCall
from league.api.reference import document_errors
from league.api.schemas import Body, Page, Paging, Table
from league.common.members import get_member

router = Router(tags=["Tables"])


def _to_utc(written: object) -> datetime:
    try:
        if isinstance(written, str) and (moment := datetime.fromisoformat(written)).tzinfo:
            return moment.astimezone(UTC)
    except (ValueError, OverflowError):
        pass
    raise ValueError(_("write a time with its offset, such as 2030-03-04T18:00:00+01:00"))


class Terms(Body):
    game: str
    seats: int = Field(examples=[4])
    name: str = Field("", description="What it is called, in up to 60 characters.")
    reserved_for: list[str] = Field(
        [],
        max_length=100,
        description="The names of members for whom a seat is kept.",
        examples=[[]],
    )
    prizes: list[int] | None = Field(
        None, description="For dealers: the chips for each place, from the first.", examples=[None]
    )
    pace: Pace = Field(Pace.OFFICIAL, strict=False)  # Strictly, JSON's text is no enum.
    ranked: bool = Field(False, description="Only a ranked table pays poker chips.")
    private: bool = Field(False, description="Guests need the table's `invitation`.")
    starts_at: Annotated[datetime, BeforeValidator(_to_utc)] | None = Field(
        None, description="The deal waits for this time, which needs an offset.", examples=[None]
    )
    bots: int = Field(
        0, ge=0, description="Seats for bots, if unranked. With all but yours, it is practice."
    )
    bot_level: Level = Field(Level.WEAK, strict=False)
    options: Json | None = Field(None, description="As `GET /games` describes.", examples=[{}])
    least_reliability: int = Field(
        0, ge=0, le=100, description="The per cent of their deadlines that players must have met."
    )
    allows_extensions: bool = Field(True, description="Whether each seat has one extension.")
    shows_ready: bool = Field(False, description="Whether all are told how many are Ready.")
    allows_private_talks: bool = Field(False, description="Whether players may talk in private.")
    anonymous: bool = Field(False, description="Whether players have aliases until the result.")
    people_only: bool = Field(False, description="Whether it refuses bots, and play by token.")
    by_dealer: bool = Field(False, description="For dealers: the table counts for the season.")
    seated: bool = Field(
        True, description="False at a hosted game, or to take no seat at your dealer's table."
    )


class Tables(Page):
    items: list[Table]


@router.get("/tables", response=Tables, summary="List tables")
def list_tables(request: Call, paging: Query[Paging]) -> Tables:
    """The public tables and your own private ones, newest first."""
    user = request.auth
    sights = access.get_visible_tables(user, access.list_visible(user).only("pk")[paging.window])
    return Tables(items=[Table.of(sight) for sight in sights], count=access.count_visible(user))


@router.post(
    "/tables",
    response={201: Table},
    summary="Open a table",
    openapi_extra=document_errors(403, 409),
)
def open_table(request: MemberCall, terms: Terms) -> Table:
    """You are seated, unless you run a hosted game. It deals when full, from `starts_at` on."""
    ruleset = plugins.list_playable().get(terms.game)
    if ruleset and ruleset.has_host:
        if terms.seated and "seated" in terms.model_fields_set:
            raise Illegal(_("The host of a hosted game takes no seat."), "is_host")
    elif not (terms.seated or terms.by_dealer):
        raise Illegal(_("Only at a dealer’s table can the host go without a seat."), "not_dealer")
    chosen = terms.model_dump(exclude={"seated"})
    chosen["reserved_for"] = [*map(get_member, terms.reserved_for)]
    table = opening.open_table(request.auth, **chosen, players=None if terms.seated else [])
    return Table.of(access.get_visible_table(request.auth, table.pk))
