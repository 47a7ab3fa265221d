from typing import Self

from ninja import Query, Router
from pydantic import BaseModel, Field

from games.engine.ruleset import AnyRuleset
from games.engine.values import Json
from games.tables import plugins
from games.tables.rendering.sentences import TextRenderer
from league.api.callers import Call
from league.api.schemas import Page, Paging

router = Router(tags=["Games"])


class Game(BaseModel):
    slug: str = Field(description="Send it as `game` to open a table.")
    version: int
    title: str
    summary: str
    seats: list[int] = Field(description="The numbers of players that the game takes.")
    moves: Json = Field(description="The JSON Schema of a move.")
    options: Json = Field(description="The JSON Schema of a table's options.")

    @classmethod
    def of(cls, ruleset: AnyRuleset) -> Self:
        return cls(
            slug=ruleset.slug,
            version=ruleset.version,
            title=TextRenderer().say(ruleset.title),
            summary=TextRenderer().say(ruleset.summary),
            seats=[*ruleset.seat_counts],
            moves=ruleset.move_schema(),
            options=ruleset.options_type.model_json_schema(),
        )


class Games(Page):
    items: list[Game]


@router.get("/games", response=Games, summary="List the games")
def list_games(request: Call, paging: Query[Paging]) -> Games:
    """The games that a new table may play."""
    rulesets = [*plugins.list_playable().values()]
    return Games(items=[Game.of(each) for each in rulesets[paging.window]], count=len(rulesets))
