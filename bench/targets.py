"""The figures that the site is held to. Each is a ratio within one round, to travel well."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from bench.arithmetic import Round
from bench.terms import PAGES

Reading = tuple[str, str, str]
"""A contender, a part and a measure."""
TITLES = {"sqlite": "SQLite", "postgres": "PostgreSQL"}
POLLS = {"sqlite": 0.25, "postgres": 0.18}
RIVAL = "boardgame.io"


@dataclass(frozen=True)
class Target:
    title: str
    over: Reading
    under: Reading
    limit: float

    @property
    def is_a_floor(self) -> bool:
        return self.over[2] == "rate"

    def ratios(self, rounds: Sequence[Round]) -> list[float]:
        """None, if either side was not run."""
        return [
            each[self.over[:2]][self.over[2]] / each[self.under[:2]][self.under[2]]
            for each in rounds
            if self.over[:2] in each and self.under[:2] in each
        ]

    def is_met(self, ratios: Sequence[float]) -> bool:
        return median(ratios) >= self.limit if self.is_a_floor else median(ratios) <= self.limit


def targets(league: str) -> Iterator[Target]:
    """For the league of this size, but for those that compare the two."""
    sites = {stack: f"{stack}, {league}" for stack in TITLES}
    for stack, site in sites.items():
        title = f"Unchanged polls over the empty view, {TITLES[stack]}"
        yield Target(title, (site, "polls", "rate"), (site, "empty", "rate"), POLLS[stack])
    title = "Moves over boardgame.io's, PostgreSQL"
    yield Target(title, (sites["postgres"], "moves", "rate"), (RIVAL, "moves", "rate"), 1.0)
    title = "Moves' p99, SQLite over PostgreSQL"
    yield Target(title, (sites["sqlite"], "moves", "p99"), (sites["postgres"], "moves", "p99"), 1.5)
    for stack, site in sites.items():
        title = f"Phases closed over moves, {TITLES[stack]}"
        yield Target(title, (site, "sweep", "rate"), (site, "moves", "rate"), 0.5)
    for page in PAGES:
        yield from _growth(f"The {page} page's p95", page, "p95", 1.5)
    for stack, site in sites.items():
        title = f"Web server's memory over boardgame.io's, {TITLES[stack]}"
        yield Target(title, (site, "memory", "web"), (RIVAL, "memory", "web"), 1.5)
    yield from _growth("Web server's memory", "memory", "web", 1.1)


def _growth(what: str, part: str, measure: str, limit: float) -> Iterator[Target]:
    for stack, title in TITLES.items():
        large, small = ((f"{stack}, {league}", part, measure) for league in ("large", "small"))
        yield Target(f"{what}, large league over small, {title}", large, small, limit)
