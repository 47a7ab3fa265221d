"""Every change to a table is made under its lock, with the time read after taking it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from accounts.models import User
from database import rows
from database.compiled import compiled
from games.engine.events import EVERYONE, Event
from games.engine.game import Game
from games.tables import grace
from games.tables.hooks import hooks
from games.tables.models import LogEntry, Occupancy, Snapshot, Table, could_be_code
from games.tables.refusals import Conflict, Forbidden, Illegal, Unknown


def no_such_table() -> Unknown:
    return Unknown(_("There is no such table, or it is private."))


@dataclass
class Held:
    """A table whose lock we hold."""

    table: Table
    now: datetime

    @cached_property
    def occupancies(self) -> list[Occupancy]:
        """Everyone who has sat here, in joining order."""
        return _occupancies(self.table.pk)

    @property
    def seated(self) -> list[Occupancy]:
        return [place for place in self.occupancies if place.left_at is None]

    @property
    def people(self) -> list[Occupancy]:
        return [place for place in self.seated if not place.bot_level]

    @cached_property
    def game(self) -> Game:
        (snapshot,) = _snapshot(self.table.pk)
        return Game.resume(self.table.ruleset, bytes.fromhex(snapshot.secret), snapshot.state or {})

    @property
    def deadline(self) -> datetime | None:
        # Read after the lock: a sweep that we waited for has moved deadline and heartbeat alike.
        return grace.deadline_of(self.table, grace.last_beat(), self.now)

    @property
    def is_overdue(self) -> bool:
        if self.table.deadline is None or self.now < self.table.deadline:
            return False
        return self.now >= (self.deadline or self.table.deadline)

    def has_had(self, user: User) -> bool:
        return any(place.user_id == user.pk for place in self.occupancies)

    def require_visible(self, user: User) -> None:
        if self.table.private and not (self.has_had(user) or self.table.is_hosted_by(user)):
            raise no_such_table()

    def place_of(self, user: User) -> Occupancy:
        self.require_visible(user)
        for place in self.seated:
            if place.user_id == user.pk:
                return place
        raise Forbidden(_("You have no seat at this table."))

    def place_still_in(self, user: User) -> Occupancy:
        place, phase = self.place_of(user), self.table.phase
        if phase is None:
            raise Conflict(_("No game is in play at this table."))
        if place.seat not in phase.playing:
            raise Illegal(_("You are out of this game, so nobody waits for you."))
        return place

    def log(self, *events: Event, by_rules: bool = False) -> None:
        entries = [
            LogEntry(
                table=self.table,
                at=self.now,
                kind=event.kind,
                sentence=event.sentence.model_dump(mode="json", exclude_defaults=True),
                seat=seat,
                by_rules=by_rules,
            )
            for event in events
            for seat in ([None] if event.audience == EVERYONE else event.audience)
        ]
        if entries:
            rows.insert(entries)
            hooks().logged(self.table, entries)

    def publish(self, *events: Event) -> None:
        """Saves the table, and tells every open page that it has changed."""
        self.log(*events)
        self.table.revision += 1
        rows.update(self.table)


@contextmanager
def locked(table_id: str) -> Iterator[Held]:
    if not could_be_code(table_id):
        raise no_such_table()
    with transaction.atomic():
        table = next(iter(_lock(table_id)), None)
        if table is None:
            raise no_such_table()
        yield Held(table, timezone.now())


@compiled
def _lock(table_id: str) -> QuerySet[Table]:
    return Table.objects.select_for_update(no_key=True).filter(pk=table_id)


# Not joined to the lock: a statement that waits for one still sees other rows as they were.
@compiled
def _snapshot(table_id: str) -> QuerySet[Snapshot]:
    return Snapshot.objects.filter(table=table_id)


@compiled
def _occupancies(table_id: str) -> QuerySet[Occupancy]:
    return Occupancy.objects.filter(table=table_id).order_by("pk")
