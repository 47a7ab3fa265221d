"""How tables call the apps above them: the TABLE_HOOKS module, in the table's transaction."""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from importlib import import_module
from typing import Protocol, cast

from django.conf import settings

from accounts.models import User
from games.tables.models import Host, LogEntry, Occupancy, Table


class Change(StrEnum):
    """What has happened at a table, apart from its game."""

    CLOCK = "clock"
    PAUSE_PROPOSED = "pause-proposed"
    PLAY_ON_PROPOSED = "play-on-proposed"
    DECLINED = "declined"
    RESIGNATION = "resignation"
    SEAT_LOST = "seat-lost"
    SUBSTITUTE = "substitute"
    NEW_HOST = "new-host"
    HANDED_OVER = "handed-over"


class Hooks(Protocol):
    def admit(self, user: User, table: Table) -> None:
        """Raises a refusal if this member may not sit at this table."""

    def admit_beside(self, user: User, table: Table) -> None:
        """Raises a refusal if this member may not join those who sit here. A draw does not ask."""

    def admit_volunteer(self, user: User, table: Table) -> None:
        """Raises a refusal if this member may not take a seat on offer without a dealer."""

    def usual_prizes(self) -> Sequence[int]:
        """The chips for a sole winner, for each of two, and so on."""

    def is_ranked_for_people(self) -> bool:
        """Whether a ranked table is for people only, unless its opener says otherwise."""

    def prizes_set(self, table: Table) -> None:
        """A dealer has opened a table with prizes of its own."""

    def reserved(self, table: Table, members: Sequence[User], invitation: str) -> None:
        """Seats are now kept for these members."""

    def released(self, table: Table, members: Sequence[User]) -> None:
        """The table is cancelled, or is dealt without these members, for whom seats were kept."""

    def cancelled(self, table: Table, hosts: Sequence[Host], now: datetime) -> None:
        """Another of its hosts has cancelled the table."""

    def declined_seat(self, table: Table, user: User) -> None:
        """A member does not want the seat that was kept for them."""

    def removed(self, table: Table, member: User) -> None:
        """The host has sent this member away before the deal."""

    def may_rank(self, user: User) -> bool:
        """Whether this member may open a ranked table."""

    def deadline(self, table: Table, due: datetime) -> datetime:
        """When a phase whose time is up at `due` really closes."""

    def voided(self, table: Table, seated: Sequence[Occupancy], now: datetime, reason: str) -> None:
        """A game that was dealt, and perhaps finished, no longer counts."""

    def logged(self, table: Table, entries: Sequence[LogEntry]) -> None:
        """Events have happened, with or without a new phase."""

    def dealt(self, table: Table, seated: Sequence[Occupancy], now: datetime) -> None:
        """The first phase has opened."""

    def stepped(self, table: Table, seated: Sequence[Occupancy], now: datetime) -> None:
        """A later phase has opened."""

    def ended(self, table: Table, seated: Sequence[Occupancy], now: datetime) -> None:
        """The game has its result."""

    def invited_to_rematch(self, finished: Table, host: User, invited: Sequence[User]) -> None:
        """One of a finished table's players has opened another for the same people."""

    def declined_rematch(self, rematch: Table, user: User) -> None:
        """One of those invited has said no."""

    def appointed(self, table: Table, host: Host, now: datetime) -> None:
        """Someone else has made this member one of the table's hosts."""

    def dismissed(self, table: Table, host: Host) -> None:
        """Someone else has taken the table from this host."""

    def substituted(self, table: Table, substitute: Occupancy) -> None:
        """Someone, or a bot, has taken over a seat."""

    def seat_offered(self, table: Table, occupancy: Occupancy, now: datetime) -> None:
        """A player has resigned, and a substitute may take their seat."""

    def interrupted(
        self, table: Table, seated: Sequence[Occupancy], now: datetime, change: Change | None = None
    ) -> None:
        """The latest public event has changed what these players can expect."""

    def interrupted_repeatably(
        self, table: Table, seated: Sequence[Occupancy], now: datetime, change: Change, by: int = 0
    ) -> None:
        """An interruption that a member, whose id is `by`, can repeat at will."""


def get_hooks() -> Hooks:
    return cast(Hooks, import_module(settings.TABLE_HOOKS))
