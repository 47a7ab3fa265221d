"""One showing of a table to one viewer, and what an open page of theirs holds already."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from hashlib import blake2b

from django.http import HttpRequest, QueryDict
from django.utils.functional import cached_property

from games.tables.models import IN_PLAY, Input
from games.tables.sight import VisibleEvent, VisibleTable
from games.tables.web_half import Preview
from league.views.table.crowd import Watching, read_watching
from league.views.table.stage import Chair, Stage, arrange_seats
from league.views.table.talk_panes import Talk


def make_version(facts: object) -> str:
    """As JSON, a row is the same whether it was just written or read back."""
    text = json.dumps(facts, default=str, sort_keys=True)
    return blake2b(text.encode(), digest_size=5).hexdigest()


@dataclass(frozen=True)
class Draft:
    """A form that was sent but not acted on, to be shown again."""

    typed: QueryDict = field(default_factory=QueryDict)
    problem: str = ""
    status: int = 200
    preview: Preview | None = None


@dataclass
class TablePage:
    request: HttpRequest
    sight: VisibleTable
    draft: Draft = field(default_factory=Draft)
    is_update: bool = False
    """Whether the page is open already, and gets only the regions that have changed."""
    held: Mapping[str, str] = field(default_factory=dict)
    """By region, the version that the open page has. The browser sent it, so it may be anything."""
    held_events: int = 0
    held_game: str = ""
    stage: Stage | None = None

    @cached_property
    def new_events(self) -> list[VisibleEvent]:
        """Those that the open page lacks, oldest first."""
        return self.sight.pick_events(range(self.held_events + 1, self.event_count + 1))

    @cached_property
    def own_steps(self) -> set[datetime]:
        """When the viewer moved as a host. The events of those times are no news to them."""
        if (host := self.sight.hosting) is None:
            return set()
        made = Input.objects.filter(table=self.sight.table, user=host.user_id)
        return {*made.values_list("at", flat=True)}

    @cached_property
    def chairs(self) -> list[Chair]:
        return arrange_seats(self.sight, self.stage)

    @cached_property
    def talk(self) -> Talk:
        return Talk(self.request, self.sight, self.draft.typed)

    @cached_property
    def watching(self) -> Watching | None:
        return read_watching(self.request.user, self.sight)

    @property
    def event_count(self) -> int:
        return len(self.sight.event_kinds)

    @property
    def own_revision(self) -> int:
        own = self.sight.hosting or self.sight.mine
        return own.revision if own else 0

    @cached_property
    def game_version(self) -> str:
        """Changes with the game as this viewer sees it, but not with table talk."""
        sight, table = self.sight, self.sight.table
        if table.status not in IN_PLAY:  # Seats and "Same again" change with no event.
            return make_version((table.revision, self.own_revision, table.may_start))
        clock = table.status, sight.deadline, table.resumes_at, table.proposal_lapses_at
        counts = self.own_revision, self.event_count, sight.ready_count, self.watching
        return make_version((table.stored_phase, clock, self.people, counts))

    @cached_property
    def people(self) -> str:
        seats = [
            (each.name, each.seat, each.has_left, each.agrees, each.is_on_offer)
            for each in self.sight.sitters
        ]
        return make_version((seats, self.sight.hosts))
