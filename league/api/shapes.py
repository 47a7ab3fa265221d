"""A table as one viewer gets it."""

from datetime import datetime
from typing import Self

from pydantic import BaseModel, Field

from games.engine.values import Json
from games.tables.models import Status
from games.tables.paces import Pace
from games.tables.sight import Sight


class Phase(BaseModel):
    key: str = Field(description="Send it with a move or a Ready.")
    name: str
    deadline: datetime | None = Field(description="Null while the table is paused.")


class Result(BaseModel):
    """`winners` lists seats, and the rest are by seat."""

    winners: list[int]
    places: list[int]
    scores: list[int]
    chips: list[int]


class Table(BaseModel):
    id: str
    game: str
    status: Status
    players: list[str] = Field(description="By seat; before the deal, in joining order.")
    you: int | None = Field(description="Your seat, from the deal on.")
    phase: Phase | None
    view: Json | None = Field(description="What you may see of the game, from the deal on.")
    result: Result | None
    todo: bool = Field(description="Whether you have something left to do in this phase.")
    ready: bool = Field(description="Whether you are Ready.")
    pace: Pace
    ranked: bool
    private: bool
    seats: int
    options: Json
    starts_at: datetime | None
    invitation: str | None = Field(
        description="The code that admits a guest, for the players at an open private table."
    )

    @classmethod
    def of(cls, sight: Sight) -> Self:
        table, view = sight.table, sight.view
        phase, result = table.phase, table.result
        return cls(
            id=table.pk,
            game=table.game,
            status=Status(table.status),
            players=[player.name for player in sight.players],
            you=sight.seat,
            phase=Phase(key=phase.key, name=phase.name, deadline=sight.deadline) if phase else None,
            view=None if view is None else view.as_json(),
            result=Result.model_validate(result, from_attributes=True) if result else None,
            todo=sight.todo,
            ready=sight.ready,
            pace=Pace(table.pace),
            ranked=table.ranked,
            private=table.private,
            seats=table.seats,
            options=table.options,
            starts_at=table.starts_at,
            invitation=sight.invitation or None,
        )
