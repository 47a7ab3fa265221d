from django.utils.translation import gettext as _
from ninja import Query, Router
from pydantic import BaseModel

from games.tables.refusals import Unknown
from league.api.callers import Call
from league.api.paging import Page, Paging
from league.api.reference import refuses
from league.standings import ledger

router = Router(tags=["Standings"])


class Standing(BaseModel):
    rank: int
    player: str
    chips: int


class Standings(Page):
    items: list[Standing]


@router.get("/standings", response=Standings, summary="List standings", openapi_extra=refuses(404))
def list_standings(request: Call, paging: Query[Paging], season: str | None = None) -> Standings:
    """Poker chips for all time. Equal chips share a rank, and are listed by gambler number."""
    if season is not None:
        raise Unknown(_("There is no such season. Leave it out for the standings of all time."))
    everyone = ledger.standings()
    items = [
        Standing(rank=member.rank, player=member.username, chips=member.chips)
        for member in everyone[paging.window]
    ]
    return Standings(items=items, count=everyone.count())
