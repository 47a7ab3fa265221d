"""What a run is asked to do, and who takes part."""

from dataclasses import dataclass
from typing import Self

STACKS = ("sqlite", "postgres")
LEAGUES = ("small", "large")
PAGES = ("table", "home", "standings", "lobby", "player")
PARTS = ("polls", "empty", *PAGES, "moves", "boardgame", "sweep")
# Enough to fill the clients' tables.
FEWEST_OTHERS = 8


class Fault(Exception):
    """Something went wrong, so no figure of this run is worth having."""


@dataclass(frozen=True)
class Size:
    members: int
    games: int
    clients: int

    def hundredth(self) -> Self:
        members = max(self.members // 100, self.clients + FEWEST_OTHERS)
        return type(self)(members, max(self.games // 100, 1), self.clients)


@dataclass(frozen=True)
class Terms:
    size: Size
    stacks: list[str]
    leagues: list[str]
    parts: list[str]
    due: int
    seconds: float
    rounds: int


@dataclass(frozen=True)
class Player:
    """The member whom one client plays."""

    cookie: str
    token: str
    page: str
    # One of each game. At the first, the calls on the seats in `polls` are open.
    tables: list[str]
    phase: str
    polls: list[int]


@dataclass(frozen=True)
class Cast:
    players: list[Player]
    # The tables in play that were really played, and that the others are copies of.
    originals: list[str]
