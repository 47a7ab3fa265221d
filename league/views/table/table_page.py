"""One showing of a table to one viewer, and what an open page of theirs holds already."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.http import HttpRequest, QueryDict
from django.utils.functional import cached_property

from games.tables.sight import VisibleEvent, VisibleTable
from games.tables.web_half import Preview
from league.views.table.stage import Stage
from league.views.table.talk_panes import Talk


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
    stage: Stage | None = None

    @cached_property
    def new_events(self) -> list[VisibleEvent]:
        """Those that the open page lacks, oldest first."""
        return self.sight.events(self.held_events)

    @cached_property
    def events(self) -> list[VisibleEvent]:
        """The whole log, which is slow to read in a long game."""
        older = self.sight.events(0, self.held_events) if self.held_events else []
        return older + self.new_events

    @cached_property
    def talk(self) -> Talk:
        return Talk(self.request, self.sight, self.draft.typed)

    @property
    def event_count(self) -> int:
        return self.held_events + len(self.new_events)

    @property
    def own_revision(self) -> int:
        own = self.sight.hosting or self.sight.mine
        return own.revision if own else 0

    @cached_property
    def game_version(self) -> str:
        """Changes with the game as this viewer sees it, but not with table talk."""
        sight, table = self.sight, self.sight.table
        clock = table.status, sight.deadline, table.resumes_at, table.proposal_lapses_at
        seats = [(each.name, each.seat, each.has_left, each.agrees) for each in sight.sitters]
        counts = self.own_revision, self.event_count, sight.ready_count
        return repr((table.phase, clock, seats, counts, sight.is_damaged))
