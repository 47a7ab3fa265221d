"""What a run is asked to do, and who takes part."""

from dataclasses import dataclass

STACKS = {"sqlite": "SQLite", "postgres": "PostgreSQL"}
RIVAL = "boardgame.io"
PAGES = ("table", "home", "standings", "lobby", "player")
PARTS = ("evening", "taps", "idle", *PAGES, "boardgame", "sweep")
# Enough to fill the clients' tables.
FEWEST_OTHERS = 8
PAGES_AT_A_TABLE = 5
# The size of evening at which the news of a public action is timed.
CALM_TABLES = 20
# An evening is held while 95 in 100 moves are confirmed sooner.
MAX_WAIT_MS = 1000


class Fault(Exception):
    """Something went wrong, so no figure of this run is worth having."""


@dataclass(frozen=True)
class Size:
    members: int
    games: int
    clients: int


@dataclass(frozen=True)
class Terms:
    size: Size
    stacks: list[str]
    parts: list[str]
    tables: int
    steps: int
    idle: int
    due: int
    evening: float
    seconds: float
    rounds: int


@dataclass(frozen=True)
class Member:
    """The member whom one client plays."""

    cookie: str
    page: str
    # One of each game. At the first, the calls are open.
    tables: list[str]


@dataclass(frozen=True)
class Party:
    """A table, and the cookie of each page that is open at it."""

    table_id: str
    cookies: list[str]


@dataclass(frozen=True)
class Cast:
    members: list[Member]
    # The tables in play that were really played, and that the others are copies of.
    originals: list[str]
