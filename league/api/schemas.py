"""What the API reads and answers: strict bodies, pages of a list, and a table."""

import re
from contextlib import suppress
from datetime import datetime
from typing import Self

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from ninja.parser import Parser
from pydantic import BaseModel, ConfigDict, Field
from pydantic_core import from_json

from games.engine.malformed import MAX_NESTING, is_too_deep
from games.engine.values import Json
from games.exceptions import Illegal
from games.tables import faults
from games.tables.models import Level, Pace, Status
from games.tables.prizes import STANDARD_PRIZES, count_chips
from games.tables.rendering.sentences import TextRenderer
from games.tables.sight import VisibleTable
from games.tables.timing import proposals

# JSON's only spelling of NUL, where its backslash is not itself escaped.
NUL = re.compile(rb"(?<!\\)(?:\\\\)*\\u0000")
PAGE = 100
MAX_OFFSET = 1_000_000


class Body(BaseModel):
    """No field is guessed at: a misspelt `private` must not open a public table."""

    model_config = ConfigDict(strict=True, extra="forbid")


class Member(Body):
    name: str


class StrictParser(Parser):
    def parse_body(self, request: HttpRequest) -> Json:
        try:
            # Unlike Python's parser, it refuses lone surrogates and does not recurse without end.
            data = from_json(request.body, allow_inf_nan=False)
        except ValueError as error:
            raise Illegal(_("The body must be JSON in UTF-8: %s.") % error, "malformed") from error
        if not isinstance(data, dict):
            raise Illegal(_("The body must be a JSON object."), "malformed")
        if is_too_deep(data):
            raise Illegal(_("The body may be nested at most %d deep.") % MAX_NESTING, "malformed")
        if NUL.search(request.body):
            raise Illegal(_("Text may not hold the NUL character."), "malformed")
        return data


class Paging(BaseModel):
    limit: int = Field(PAGE, ge=1, description=f"Asking for more than {PAGE} gets {PAGE}.")
    offset: int = Field(0, ge=0, le=MAX_OFFSET, description="How many items to skip.")

    @property
    def size(self) -> int:
        return min(self.limit, PAGE)

    @property
    def window(self) -> slice:
        return slice(self.offset, self.offset + self.size)


class Page(BaseModel):
    count: int = Field(description="How many items there are on all pages together.")


class Phase(BaseModel):
    key: str = Field(description="Send it with a move or a Ready.")
    name: str
    deadline: datetime | None = Field(
        description="Null in a pause, in practice, and while a host is awaited."
    )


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
    title: str = Field(description="The game's, or a hosted table's own.")
    name: str = Field(description="What its host called it. It may be empty.")
    status: Status
    hosts: list[str] = Field(description="Who runs a hosted table, and sees all of it.")
    hosting: bool = Field(description="Whether you are one of them.")
    players: list[str] = Field(
        description="By seat; before the deal, in joining order. Aliases, while names are hidden."
    )
    aliases: list[str] | None = Field(description="Beside `players`, at an anonymous table.")
    played_by_token: list[int] | None = Field(
        description="With the result: the seats from which a move was made by token."
    )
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
    reserved_for: list[str] = Field(description="Those for whom a seat was kept.")
    prizes: list[int] | None = Field(description="The chips for each place, if it has its own.")
    usual_prizes: list[int] = Field(description="Otherwise: for a sole winner, each of two, ...")
    least_reliability: int
    allows_extensions: bool
    shows_ready: bool
    ready_count: int | None = Field(description="How many people are Ready, if the table shows it.")
    allows_private_talks: bool
    anonymous: bool
    people_only: bool
    can_extend: bool = Field(description="Whether you can use your extension now.")
    proposal: Proposal | None = Field(description="To pause, or to end the players' pause early.")
    resumes_at: datetime | None = Field(description="When the players' own pause ends.")
    offered_seats: list[int] = Field(description="Those whose players have resigned.")
    invitation: str | None = Field(
        description="For a private table's players and host, while it has a seat to take."
    )

    @classmethod
    def of(cls, sight: VisibleTable) -> Self:
        table, view = sight.table, None
        with suppress(faults.Broken), faults.contain_faults(table.pk, pause=sight.is_still_in):
            view = None if sight.view is None else sight.view.as_json()
        phase, result = table.phase, table.result
        result = result and result.but(chips=count_chips(table, result))
        proposal = proposals.get_open_proposal(table, sight.sitters, timezone.now())
        return cls(
            id=table.pk,
            game=table.game,
            title=TextRenderer().say(table.title),
            name=table.name,
            status=Status(table.status),
            hosts=[*sight.hosts],
            hosting=sight.is_host,
            players=[player.name for player in sight.players],
            aliases=[each.alias or each.name for each in sight.players]
            if table.anonymous
            else None,
            played_by_token=sight.seats_played_by_token if result else None,
            bots=[Level(each.bot_level) if each.bot_level else None for each in sight.players],
            you=sight.seat,
            phase=Phase(key=phase.key, name=phase.name, deadline=sight.deadline) if phase else None,
            view=view,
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
            reserved_for=[*sight.reserved_for],
            prizes=table.prizes,
            usual_prizes=table.usual_prizes or [*STANDARD_PRIZES],
            least_reliability=table.least_reliability,
            allows_extensions=table.allows_extensions,
            shows_ready=table.shows_ready,
            ready_count=sight.ready_count.ready if sight.ready_count else None,
            allows_private_talks=table.allows_private_talks,
            anonymous=table.anonymous,
            people_only=table.people_only,
            can_extend=sight.can_extend,
            proposal=Proposal.of(proposal) if proposal else None,
            resumes_at=table.resumes_at,
            offered_seats=[seat for seat, each in enumerate(sight.players) if each.is_on_offer],
            invitation=sight.invitation or None,
        )
