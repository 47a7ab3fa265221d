from typing import Literal

from ninja import Query, Router
from pydantic import BaseModel, Field

from league.api.callers import Call
from league.api.reference import document_errors
from league.api.schemas import Page, Paging
from league.standings import ledger
from league.standings.scope import Scope

router = Router(tags=["Standings"])


class Standing(BaseModel):
    rank: int
    player: str
    chips: int


class Standings(Page):
    items: list[Standing]
    champions: list[str] = Field(
        [],
        description="Only for a closed season, with no `game`. After play-offs they are the "
        "final's winners, wherever they rank, and until then there are none.",
    )


@router.get(
    "/standings",
    response=Standings,
    summary="List standings",
    exclude_unset=True,
    openapi_extra=document_errors(404),
)
def list_standings(
    request: Call,
    paging: Query[Paging],
    season: str | None = None,
    game: str | None = None,
    order: Literal["chips", "title"] = "chips",
) -> Standings:
    """Poker chips for all time and all games, unless a `season` or a `game` is given by its slug
    or name. Equal chips share a rank, and are listed by gambler number. With `order=title`, a
    season is ranked as on its page: by what decides its title, and by the tie-breaks."""
    scope = Scope.named(season, game)
    titled = None if scope.game else scope.season
    is_race = titled and order == "title"
    everyone = ledger.list_title_race(scope) if is_race else ledger.list_standings(scope)
    items = [
        Standing(rank=member.rank, player=member.username, chips=member.chips)
        for member in everyone[paging.window]
    ]
    standings = Standings(items=items, count=everyone.count())
    if titled and titled.closed_at:
        champions = titled.champions.order_by("gambler_number")
        standings.champions = [*champions.values_list("username", flat=True)]
    return standings
