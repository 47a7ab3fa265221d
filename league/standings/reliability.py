"""The share of their deadlines that a player has met, in finished games.

Private games are left out, since the figure is public and so is the seat that it earns.
"""

from dataclasses import dataclass

from django.db.models import Q, Sum

from accounts.models import User
from games.tables.models import Occupancy, Status


@dataclass(frozen=True)
class Deadlines:
    met: int
    missed: int

    @property
    def count(self) -> int:
        return self.met + self.missed

    @property
    def reliability(self) -> int | None:
        """In per cent, rounded down. None for one who has had no deadline yet."""
        return 100 * self.met // self.count if self.count else None


def deadlines_of(player: User) -> Deadlines:
    # Inside the sums: as a filter, it has SQLite begin with every finished table.
    counts = Q(table__status=Status.FINISHED, table__private=False)
    sums = {name: Sum(name, filter=counts, default=0) for name in ("met", "missed")}
    return Deadlines(**Occupancy.objects.filter(user=player).aggregate(**sums))


def reliability_of(player: User) -> int | None:
    return deadlines_of(player).reliability
