"""All that one viewer may know of one table. Pages, the API and mail get this and no more."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.safestring import SafeString, mark_safe

from games.engine.events import HOST, SPECTATOR, YOU_ARE_OUT, YOU_MISSED, Viewer
from games.engine.phrases import Phrase, phrase
from games.engine.ruleset import Room
from games.engine.values import Json
from games.sql import run_sql
from games.tables import damage
from games.tables.models import HOSTS_SEAT, IN_PLAY, Host, Input, LogEntry, Occupancy, Status, Table
from games.tables.rendering.sentences import HtmlRenderer, TextRenderer, load_sentences
from games.tables.sitters import Sitter

HOSTS_TASK = phrase("Take the next step as the host")


@dataclass(frozen=True)
class VisibleEvent:
    """An event as one viewer reads it. Numbers are counted here, so no gap shows a secret."""

    number: int
    at: datetime
    kind: str
    private: bool
    sentence: Phrase
    sitters: Sequence[Sitter]
    others: Mapping[int, str] = field(default_factory=dict)
    is_pinned: bool = False
    """A setback of the viewer's that the rest of the log must not bury."""

    @property
    def text(self) -> str:
        return TextRenderer(self.sitters, self.at, self.others).say(self.sentence)

    @property
    def html(self) -> SafeString:
        return mark_safe(HtmlRenderer(self.sitters, self.at, self.others).say(self.sentence))


class ReadyCount(NamedTuple):
    ready: int
    of: int


class Spectator(NamedTuple):
    user_id: int
    revision: int
    """Counts the changes that only spectators can see."""


@dataclass(frozen=True)
class VisibleTable:
    table: Table
    sitters: Sequence[Sitter]
    """Everyone who has sat here, in joining order. By alias and by seat, if names are hidden."""
    mine: Occupancy | None
    """The viewer's own occupancy, even one that they have left."""
    deadline: datetime | None
    invitation: str
    """The code that admits a guest, for those who may invite one."""
    _view: Callable[[Viewer], Any] = field(repr=False)
    secret: str = ""
    """The seed of every draw. Blank until the game has finished."""
    hosts: Sequence[str] = ()
    """The names of those who run a hosted table."""
    hosting: Host | None = None
    """The viewer's own row, if they are one of those."""
    _rooms: Callable[[Viewer], list[Room] | None] = field(default=lambda viewer: [], repr=False)
    ready_count: ReadyCount | None = None
    """Only where the table's terms show it, and Ready can close the phase."""
    reserved_for: Sequence[str] = ()
    """The names of those for whom a seat was kept."""
    _outsider: Spectator | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        damage.drop_unreadable(self.table)

    @property
    def is_damaged(self) -> bool:
        """Whether the table has lost its phase or its result, and needs a rebuild."""
        table = self.table
        if table.status in IN_PLAY:
            return table.stored_phase is None
        return table.status == Status.FINISHED and table.stored_result is None

    @property
    def is_seated(self) -> bool:
        return self.mine is not None and self.mine.left_at is None

    @property
    def seat(self) -> int | None:
        return self.mine.seat if self.mine and self.is_seated and self.table.dealt_at else None

    @property
    def is_host(self) -> bool:
        """Whether the viewer runs this hosted table, and so sees all of it."""
        return self.hosting is not None

    @cached_property
    def spectator(self) -> Spectator | None:
        """The viewer, if they are a member who has never sat at or hosted this public table.

        A visitor is none, since a player who signs out is a visitor.
        """
        viewer, table = self._outsider, self.table
        if viewer is None or table.dealt_at is None:
            return None
        has_hosted = table.is_hosted and Host.objects.filter(table=table, user=viewer.user_id)
        return None if has_hosted else viewer

    @property
    def viewer(self) -> Viewer:
        return HOST if self.is_host else SPECTATOR if self.seat is None else self.seat

    @cached_property
    def rooms(self) -> list[Room]:
        """The team rooms that the viewer's seat is in now. A host gets them all."""
        return [] if self.viewer == SPECTATOR else self._rooms(self.viewer) or []

    @cached_property
    def view(self) -> Any:
        """The ruleset's view; None before the deal, and while the plugin is broken or gone."""
        return self._view(self.viewer)

    @cached_property
    def public_view(self) -> Any:
        """A spectator's, by which a page can tell what in `view` is private."""
        return self.view if self.viewer == SPECTATOR else self._view(SPECTATOR)

    @cached_property
    def players(self) -> list[Sitter]:
        """By seat; before the deal, in joining order."""
        here = [sitter for sitter in self.sitters if not sitter.has_left]
        return sorted(here, key=lambda sitter: sitter.seat or 0)

    @cached_property
    def own_sitter(self) -> Sitter | None:
        """The viewer, as the others see them."""
        own = (each for each in self.sitters if self.mine and each.account == self.mine.user_id)
        return next(own, None)

    @property
    def seats_played_by_token(self) -> list[int]:
        """By their last player or an earlier one. None is known until the game has finished."""
        return sorted({each.seat or 0 for each in self.sitters if each.used_token})

    @cached_property
    def awaited(self) -> list[str]:
        """Before the deal, the names of those who have yet to take the seat kept for them."""
        here = {player.name for player in self.players}
        names = self.reserved_for if self.table.status == Status.OPEN else ()
        return [name for name in names if name not in here]

    @property
    def on_offer(self) -> list[Sitter]:
        """The players who have resigned, and whose seats a substitute may take."""
        return [player for player in self.players if player.is_on_offer]

    @property
    def is_still_in(self) -> bool:
        return self.table.phase is not None and self.seat in self.table.phase.playing

    @property
    def may_be_coached(self) -> bool:
        """Only in practice or after the game, so that advice costs no other person a win."""
        is_practising = self.table.is_practice and self.table.phase is not None
        return self.seat is not None and (is_practising or self.table.result is not None)

    @property
    def has_coach(self) -> bool:
        """Whether to show the way to the coach."""
        return self.may_be_coached and self.view is not None and bool(self.table.ruleset.coach)

    @property
    def can_extend(self) -> bool:
        unused = self.mine is not None and not self.mine.has_extended
        is_running = self.deadline is not None
        return self.table.allows_extensions and unused and is_running and self.is_still_in

    @property
    def todo(self) -> bool:
        if self.is_host:
            return self.table.waits_for_host
        return self.mine is not None and self.mine.todo

    @property
    def ready(self) -> bool:
        return self.mine is not None and self.mine.ready

    @property
    def task(self) -> Phrase | None:
        """What the table waits for from the viewer, if anything."""
        if self.is_host:
            return HOSTS_TASK if self.todo else None
        return find_task(self.table, self.mine, timezone.now()) if self.mine else None

    @property
    def owes_ready(self) -> bool:
        return self.mine is not None and owes_ready(self.table, self.mine)

    @property
    def owes_answer(self) -> bool:
        return self.mine is not None and owes_answer(self.table, self.mine, timezone.now())

    @property
    def is_ready_cleared(self) -> bool:
        """Whether the viewer was Ready, and must say so again because they have moved since."""
        return self.mine is not None and self.mine.was_ready and self.owes_ready

    @property
    def is_out(self) -> bool:
        """Whether the viewer's game goes on without them."""
        return self.is_seated and self.table.phase is not None and not self.is_still_in

    @property
    def can_be_ready(self) -> bool:
        """Whether the viewer's Ready would help to close the phase."""
        phase = self.table.phase
        if phase is None or not self.table.is_running or self.seat not in phase.playing:
            return False
        return phase.uses_ready and self.table.closes_early

    def events(self, offset: int = 0, limit: int | None = None) -> list[VisibleEvent]:
        entries = self._log()[offset : None if limit is None else offset + limit]
        return self._read_events(entries, range(offset + 1, offset + len(entries) + 1))

    @cached_property
    def _outline(self) -> list[tuple[int, str]]:
        return run_sql(
            "SELECT id, kind FROM tables_logentry "
            "WHERE table_id = %s AND (seat IS NULL OR seat = %s) ORDER BY id",
            self.table.pk,
            HOSTS_SEAT if self.is_host else self.seat,
        )

    @cached_property
    def event_kinds(self) -> list[str]:
        """The kind of each event, which costs far less than the events themselves."""
        return [kind for _id, kind in self._outline]

    def pick_events(self, numbers: Iterable[int]) -> list[VisibleEvent]:
        """Those of these numbers, which `event_kinds` gives, oldest first."""
        numbers, picked = sorted(numbers), self._picked
        if lacking := [number for number in numbers if number not in picked]:
            entries = LogEntry.read([self._outline[number - 1][0] for number in lacking])
            picked.update(zip(lacking, self._read_events(entries, lacking), strict=True))
        return [picked[number] for number in numbers]

    @cached_property
    def _picked(self) -> dict[int, VisibleEvent]:
        return {}

    def _read_events(
        self, entries: Iterable[LogEntry], numbers: Iterable[int]
    ) -> list[VisibleEvent]:
        sentences, others = load_sentences(
            (entry.sentence for entry in entries), f"the log of table {self.table.pk}", self.sitters
        )
        return [
            VisibleEvent(
                number,
                entry.at,
                entry.kind,
                entry.seat is not None,
                sentence,
                self.sitters,
                others,
                self._is_pinned(entry, number),
            )
            for number, entry, sentence in zip(numbers, entries, sentences, strict=True)
        ]

    def list_own_moves(self) -> list[Json]:
        """Those made from the viewer's seat in the open phase, oldest first."""
        phase = self.table.phase
        if phase is None or self.seat is None:
            return []
        made = Input.objects.filter(table=self.table, phase=phase.key, seat=self.seat)
        return [move for move in made.order_by("pk").values_list("move", flat=True) if move]

    def event_count(self) -> int:
        return self._log().count()

    def _is_pinned(self, entry: LogEntry, number: int) -> bool:
        """A missed deadline stays until it has been seen, and through the phase that followed."""
        if self.mine is None or entry.at < self.mine.joined_at:
            return False
        since = self.table.running_since
        is_fresh = number > self.mine.seen or (since is not None and entry.at >= since)
        return entry.kind == YOU_ARE_OUT or (entry.kind == YOU_MISSED and is_fresh)

    def _log(self) -> QuerySet[LogEntry]:
        own = HOSTS_SEAT if self.is_host else self.seat
        heard = LogEntry.objects.filter(Q(seat=None) | Q(seat=own), table=self.table)
        return heard.order_by("pk")


def find_task(table: Table, occupancy: Occupancy, now: datetime) -> Phrase | None:
    """The most pressing one. A proposal comes before Ready, which could close the phase."""
    if table.is_running and occupancy.todo and (phase := damage.read_phase(table)):
        return phase.task
    if owes_answer(table, occupancy, now):
        if table.proposed_days:
            return phrase("Answer the proposal to pause")
        return phrase("Answer the proposal to play on")
    return phrase("Press Ready when you are done") if owes_ready(table, occupancy) else None


def owes_ready(table: Table, occupancy: Occupancy) -> bool:
    if not (table.is_running and table.closes_early and occupancy.has_a_say):
        return False
    phase = None if occupancy.ready else damage.read_phase(table)
    return phase is not None and phase.uses_ready


def count_ready(table: Table, occupancies: Sequence[Occupancy]) -> ReadyCount | None:
    """Of the people who are awaited. One who is absent is among them, since that is a secret."""
    if not (table.shows_ready and table.closes_early) or table.is_practice:
        return None
    phase = damage.read_phase(table)
    if phase is None or not phase.uses_ready:
        return None
    people = [each for each in occupancies if each.has_a_say and not each.bot_level]
    return ReadyCount(sum(each.ready for each in people), len(people))


def owes_answer(table: Table, occupancy: Occupancy, now: datetime) -> bool:
    """Whether a proposal to pause or to play on is waiting for this player's answer."""
    stands = table.proposal_lapses_at is not None and now < table.proposal_lapses_at
    return stands and occupancy.has_a_say and not occupancy.agrees


# The name that plugins for 0.1.0 import. To them and to templates, one is always `sight`.
Sight = VisibleTable
