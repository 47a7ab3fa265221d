"""The one call upwards: to the module that TABLE_HOOKS names, inside the table's transaction."""

from collections.abc import Sequence
from datetime import datetime
from importlib import import_module
from typing import Protocol, cast

from django.conf import settings

from accounts.models import User
from games.tables.models import LogEntry, Occupancy, Table


class Hooks(Protocol):
    def admit(self, user: User, table: Table) -> None:
        """Raises a refusal if this member may not sit at this table."""

    def deadline(self, table: Table, due: datetime) -> datetime:
        """When a phase whose time is up at `due` really closes."""

    def voided(self, table: Table, seated: Sequence[Occupancy], now: datetime) -> None:
        """A game that was dealt, and perhaps finished, no longer counts."""

    def logged(self, table: Table, entries: Sequence[LogEntry]) -> None:
        """Events have happened, with or without a new phase."""

    def dealt(self, table: Table, seated: Sequence[Occupancy], now: datetime) -> None:
        """The first phase has opened."""

    def stepped(self, table: Table, seated: Sequence[Occupancy], now: datetime) -> None:
        """A later phase has opened."""

    def ended(self, table: Table, seated: Sequence[Occupancy], now: datetime) -> None:
        """The game has its result."""

    def seat_offered(self, table: Table, place: Occupancy, now: datetime) -> None:
        """A player has resigned, and a substitute may take their seat."""

    def interrupted(self, table: Table, seated: Sequence[Occupancy], now: datetime) -> None:
        """A pause, a substitution or a long outage has changed what these players can expect."""


def hooks() -> Hooks:
    return cast(Hooks, import_module(settings.TABLE_HOOKS))
