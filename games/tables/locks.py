"""Every change to a table is made under its lock, with the time read after taking it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.events import Event
from games.engine.game import Game
from games.engine.phrases import Phrase
from games.exceptions import Conflict, Forbidden, Illegal, NotFound
from games.locking import queue_transaction
from games.sql import run_sql
from games.tables.hooks import get_hooks
from games.tables.models import (
    Host,
    LogEntry,
    Occupancy,
    Reservation,
    Snapshot,
    Table,
    could_be_code,
    store_mover,
)
from games.tables.sitters import disguise
from games.tables.timing import arrivals, grace


def make_not_found() -> NotFound:
    return NotFound(_("There is no such table, or it is private."))


@dataclass
class LockedTable:
    """A table whose lock we hold."""

    table: Table
    now: datetime
    is_by_token: bool = False
    """Whether the move that is being made came with an API token."""

    @cached_property
    def occupancies(self) -> list[Occupancy]:
        """Everyone who has sat here, in joining order."""
        return Occupancy.list_at([self.table.pk])

    @cached_property
    def hosts(self) -> list[Host]:
        return Host.list_at([self.table])

    @cached_property
    def reservations(self) -> list[Reservation]:
        return Reservation.list_at([self.table])

    @property
    def awaited(self) -> list[User]:
        """Those for whom a seat is kept, and who have not taken it."""
        return [each.user for each in self.reservations if not self.has_had(each.user)]

    @property
    def unreserved_seats(self) -> int:
        """How many are free for anyone."""
        return self.table.seats - len(self.seated) - len(self.awaited)

    @property
    def seated(self) -> list[Occupancy]:
        return [each for each in self.occupancies if each.left_at is None]

    @property
    def people(self) -> list[Occupancy]:
        return [each for each in self.seated if not each.bot_level]

    @cached_property
    def snapshot(self) -> Snapshot:
        return Snapshot.read(self.table.pk)[0]

    @cached_property
    def game(self) -> Game:
        snapshot = self.snapshot
        secret, state = bytes.fromhex(snapshot.secret), snapshot.load_state()
        return Game.resume(self.table.ruleset, secret, state or {})

    @property
    def deadline(self) -> datetime | None:
        # The heartbeat is read after the lock, since a sweep that held it may have changed both.
        return grace.get_deadline(self.table, self.snapshot.beat, self.now)

    @property
    def is_overdue(self) -> bool:
        """For a move, by the time that it reached the site."""
        time = min(self.now, arrivals.get_arrival() or self.now)
        if self.table.deadline is None or time < self.table.deadline:
            return False
        return time >= (self.deadline or self.table.deadline)

    @property
    def is_due_to_close(self) -> bool:
        """Overdue, and no move that came in time is still waiting for a thread or for this lock."""
        return self.is_overdue and not arrivals.is_awaited(self.deadline or self.now, self.now)

    def has_had(self, user: User) -> bool:
        return any(each.user_id == user.pk for each in self.occupancies)

    def find_host(self, user: User) -> Host | None:
        return next((each for each in self.hosts if each.user_id == user.pk), None)

    def require_visible(self, user: User) -> None:
        table = self.table
        if table.private and not (
            self.has_had(user) or table.is_hosted_by(user) or self.find_host(user)
        ):
            raise make_not_found()

    def get_occupancy(self, user: User) -> Occupancy:
        self.require_visible(user)
        for occupancy in self.seated:
            if occupancy.user_id == user.pk:
                return occupancy
        raise Forbidden(_("You have no seat at this table."), "not_seated")

    def get_playing_occupancy(self, user: User) -> Occupancy:
        occupancy, phase = self.get_occupancy(user), self.table.phase
        if phase is None:
            raise Conflict(_("No game is in play at this table."), "not_in_play")
        if occupancy.seat not in phase.playing:
            raise Illegal(_("You are out of this game, so nobody waits for you."), "out")
        return occupancy

    def disguise(self, sentence: Phrase) -> Phrase:
        """With its players' aliases, if the table hides their names."""
        return disguise(sentence, self.table, self.occupancies if self.table.hides_names else ())

    def require_person(self, by_token: bool) -> None:
        if by_token and self.table.people_only:
            raise Forbidden(
                _("This table is for people only, so play it on the site and not by token."),
                "people_only",
            )

    def log(self, *events: Event, by_rules: bool = False) -> None:
        entries = [
            LogEntry(
                table=self.table,
                at=self.now,
                kind=event.kind,
                sentence=self.disguise(event.sentence).model_dump(
                    mode="json", exclude_defaults=True
                ),
                seat=store_mover(hearer),
                by_rules=by_rules,
            )
            for event in events
            for hearer in event.hearers
        ]
        if entries:
            LogEntry.objects.bulk_create(entries)
            get_hooks().logged(self.table, entries)

    def publish(self, *events: Event) -> None:
        """Saves the table, and tells every open page that it has changed."""
        self.log(*events)
        self.table.revision += 1
        self.table.save()

    def touch(self) -> None:
        """`publish`, for a public change that is stored elsewhere, such as a post."""
        self.table.revision += 1
        run_sql("UPDATE tables_table SET revision = revision + 1 WHERE id = %s", self.table.pk)


@contextmanager
def lock_table(table_id: str) -> Iterator[LockedTable]:
    if not could_be_code(table_id):
        raise make_not_found()
    with queue_transaction():
        table = Table.lock(table_id)
        if table is None:
            raise make_not_found()
        yield LockedTable(table, timezone.now())
