"""What is said of a page, as a link's preview, as its picture and as text to share."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.digests import make_digest
from games.notices.webhook.services import Discord

MAX_ROWS = 6


@dataclass(frozen=True)
class Row:
    name: str
    gambler_number: int
    rank: str = ""
    chips: int | None = None
    has_won: bool = False

    def __str__(self) -> str:
        name = f"{self.rank}. {self.name}" if self.rank else self.name
        return name if self.chips is None else f"{name} ({self.chips})"


@dataclass(frozen=True)
class Preview:
    path: str
    kind: str
    """Such as "Standings". It stands in for a title that the picture's fonts cannot draw."""
    title: str
    facts: tuple[str, ...] = ()
    rows: tuple[Row, ...] = ()
    """Players. The first few are shown."""
    total: int = 0
    """How many players there are, if not all are in `rows`."""

    @property
    def shown(self) -> tuple[Row, ...]:
        return self.rows[:MAX_ROWS]

    @property
    def more(self) -> str:
        left_out = max(self.total, len(self.rows)) - len(self.shown)
        return _("and %d more") % left_out if left_out else ""

    @property
    def players(self) -> str:
        return ", ".join(filter(None, [*map(str, self.shown), self.more]))

    @property
    def description(self) -> str:
        return " · ".join(filter(None, [*self.facts, self.players]))

    @property
    def version(self) -> str:
        """Discord keeps a picture by its address, so that must change when the picture does."""
        return make_digest(repr(self))[:12]

    def write_for_discord(self, site: str) -> str:
        lines = [f"**{_escape(self.title)}**", _escape(" · ".join(self.facts))]
        if any(row.rank for row in self.shown):
            # Escaped, since Discord would number a list afresh, and places can be shared.
            lines += [_escape(str(row)) + " 🏆" * row.has_won for row in self.shown]
            lines.append(self.more)
        else:
            lines.append(_escape(self.players))
        return "\n".join(filter(None, [*lines, site + self.path]))


def _escape(text: str) -> str:
    # A member's own message has no `allowed_mentions`, so "@everyone" itself must be broken.
    return Discord().escape(" ".join(text.split()).replace("@", "@\N{ZERO WIDTH SPACE}"))
