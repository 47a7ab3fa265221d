"""A table as one viewer gets it."""

from datetime import datetime
from typing import Self

from django.utils import timezone
from pydantic import BaseModel, Field

from games.engine.values import Json
from games.tables import proposals
from games.tables.levels import Level
from games.tables.models import Status
from games.tables.paces import Pace
from games.tables.sight import Sight


class Phase(BaseModel):
    key: str = Field(description="Send it with a move or a Ready.")
    name: str
    deadline: datetime | None = Field(description="Null in a pause, and in practice.")


class Result(BaseModel):
    """`winners` lists seats, and the rest are by seat."""

    winners: list[int]
    places: list[int]
    scores: list[int]
    chips: list[int]


class Proposal(BaseModel):
    days: int = Field(description="The length of the pause, or 0 to end the players' pause.")
    lapses_at: datetime
    awaited: list[int] = Field(description="The seats that are still to agree.")

    @classmethod
    def of(cls, proposal: proposals.Proposal) -> Self:
        seats = sorted(sitter.seat for sitter in proposal.awaited if sitter.seat is not None)
        return cls(days=proposal.days, lapses_at=proposal.lapses_at, awaited=seats)


class Table(BaseModel):
    id: str
    game: str
    status: Status
    players: list[str] = Field(description="By seat; before the deal, in joining order.")
    bots: list[Level | None] = Field(description="Beside `players`: a bot's level, else null.")
    you: int | None = Field(description="Your seat, from the deal on.")
    phase: Phase | None
    view: Json | None = Field(description="What you may see of the game, from the deal on.")
    result: Result | None
    todo: bool = Field(description="Whether you have something left to do in this phase.")
    ready: bool = Field(description="Whether you are Ready.")
    owes_ready: bool = Field(description="Whether the phase cannot close early without your Ready.")
    fingerprint: str | None = Field(description="The SHA-256 of its secret, from the deal on.")
    pace: Pace
    ranked: bool
    private: bool
    practice: bool = Field(description="One person and bots, from the deal on: no deadlines.")
    seats: int
    options: Json
    starts_at: datetime | None
    by_dealer: bool
    least_reliability: int
    allows_extensions: bool
    can_extend: bool = Field(description="Whether you can use your extension now.")
    proposal: Proposal | None = Field(description="To pause, or to end the players' pause early.")
    resumes_at: datetime | None = Field(description="When the players' own pause ends.")
    offered_seats: list[int] = Field(description="Those whose players have resigned.")
    invitation: str | None = Field(
        description="For a private table's players and host, while it has a seat to take."
    )

    @classmethod
    def of(cls, sight: Sight) -> Self:
        table, view = sight.table, sight.view
        phase, result = table.phase, table.result
        proposal = proposals.standing(table, sight.sitters, timezone.now())
        return cls(
            id=table.pk,
            game=table.game,
            status=Status(table.status),
            players=[player.name for player in sight.players],
            bots=[Level(each.bot_level) if each.bot_level else None for each in sight.players],
            you=sight.seat,
            phase=Phase(key=phase.key, name=phase.name, deadline=sight.deadline) if phase else None,
            view=None if view is None else view.as_json(),
            result=Result.model_validate(result, from_attributes=True) if result else None,
            todo=sight.todo,
            ready=sight.ready,
            owes_ready=sight.owes_ready,
            fingerprint=table.fingerprint or None,
            pace=Pace(table.pace),
            ranked=table.ranked,
            private=table.private,
            practice=table.is_practice,
            seats=table.seats,
            options=table.options,
            starts_at=table.starts_at,
            by_dealer=table.by_dealer,
            least_reliability=table.least_reliability,
            allows_extensions=table.allows_extensions,
            can_extend=sight.can_extend,
            proposal=Proposal.of(proposal) if proposal else None,
            resumes_at=table.resumes_at,
            offered_seats=[seat for seat, each in enumerate(sight.players) if each.is_on_offer],
            invitation=sight.invitation or None,
        )
