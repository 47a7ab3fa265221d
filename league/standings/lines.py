"""The lines of a table of standings, read from the totals a page at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import F, QuerySet

from accounts.models import User
from league.standings.scope import Scope

FIGURES = ("chips", "games", "wins", "average_place", "form")


@dataclass(frozen=True)
class Lines:
    """Members with their `FIGURES` and a `rank` that equal chips share, the most chips first."""

    scope: Scope
    tie_breaks: tuple[Any, ...] = ()
    champions: int = 0
    """How many won the title, if it is decided. Rank 1 is theirs alone."""

    def __iter__(self) -> Iterator[Any]:
        return iter(self[:])

    def __getitem__(self, window: slice) -> list[Any]:
        lines, skipped = [*self.members()[window]], window.start or 0
        for index, line in enumerate(lines):
            if index == 0:
                line.rank = self.rank_with(line.chips) if skipped else 1
            elif line.chips == lines[index - 1].chips:
                line.rank = lines[index - 1].rank
            else:
                line.rank = 1 + skipped + index
        for line in lines[max(self.champions - skipped, 0) :]:
            line.rank = max(line.rank, self.champions + 1)
        return lines

    def count(self) -> int:
        return self.scope.totals().count()

    def rank_with(self, chips: int) -> int:
        return 1 + self.scope.totals().filter(chips__gt=chips).count()

    def members(self) -> QuerySet[Any]:
        """Without ranks, for which the database would read every line."""
        listed = User.objects.filter(totals__season=self.scope.slug, totals__game=self.scope.game)
        figures = listed.annotate(**{name: F(f"totals__{name}") for name in FIGURES})
        return figures.order_by("-chips", *self.tie_breaks, "gambler_number")
