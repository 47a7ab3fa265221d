from ninja import Query, Router
from pydantic import BaseModel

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


@router.get(
    "/standings", response=Standings, summary="List standings", openapi_extra=document_errors(404)
)
def list_standings(
    request: Call, paging: Query[Paging], season: str | None = None, game: str | None = None
) -> Standings:
    """Poker chips for all time and all games, unless a `season` or a `game` is given by its slug
    or name. Equal chips share a rank, and are listed by gambler number."""
    everyone = ledger.list_standings(Scope.named(season, game))
    items = [
        Standing(rank=member.rank, player=member.username, chips=member.chips)
        for member in everyone[paging.window]
    ]
    return Standings(items=items, count=everyone.count())
