"""The figures that the site is held to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from bench.arithmetic import Round
from bench.terms import CALM_TABLES, RIVAL

# A third of what release 0.1.0 took on the machine of docs/speed.md.
PAGE_MS = {
    "sqlite": {"home": 12.8, "lobby": 15.1, "standings": 20.7, "player": 35.0},
    "postgres": {"home": 10.1, "lobby": 13.0, "standings": 13.3, "player": 27.4},
}


@dataclass(frozen=True)
class Target:
    title: str
    part: str
    measure: str
    limit: float
    is_a_floor: bool = False
    # The part of boardgame.io's, in the same round, to divide by.
    over: str = ""

    def read(self, contender: str, rounds: Sequence[Round]) -> list[float]:
        """Nothing, if a part that it needs was not run."""
        return [
            each[contender, self.part][self.measure]
            / (each[RIVAL, self.over][self.measure] if self.over else 1)
            for each in rounds
            if (contender, self.part) in each and (not self.over or (RIVAL, self.over) in each)
        ]

    def is_met(self, values: Sequence[float]) -> bool:
        return median(values) >= self.limit if self.is_a_floor else median(values) <= self.limit


def list_targets(stack: str, tables: int, idle: int) -> Iterator[Target]:
    calm = min(CALM_TABLES, tables)
    yield Target("Tables with a move's p95 under 1 s", "evening", "tables", 100, is_a_floor=True)
    yield Target(f"At {calm} tables, p95 to the other pages' update, ms", "evening", "news", 250)
    yield Target("CPU for a tap over boardgame.io's for a move", "taps", "server", 4, over="moves")
    yield Target(f"Cores for {idle:,} idle pages", "idle", "cores", 0.1)
    for page, limit in PAGE_MS[stack].items():
        yield Target(f"CPU for the {page} page, ms", page, "server", limit)
