"""A season of one game, played once honestly and again for each way of cheating."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from random import Random
from typing import Any, ClassVar

from games.engine.evidence import Observation
from games.engine.ruleset import AnyRuleset
from games.engine.suspicion import weigh_evidence

MEMBERS = 40
NIGHTS = 16
FRIENDS = ((0, 1), (2, 3), (4, 5), (6, 7), (8, 9))
"""Each of these pairs shares eight games, so that playing together is no sign by itself."""
SHARED_GAMES = 8
HELPER, HELPED = FRIENDS[0]


@dataclass(frozen=True)
class Cheat:
    manner: str
    rate: float
    """The share of occasions on which they cheat."""
    games: int = SHARED_GAMES
    """In so many of their eight games."""


class League(ABC):
    """Forty members, each with a skill and a manner drawn from the seed."""

    ruleset: ClassVar[AnyRuleset]
    cheats: ClassVar[Mapping[str, Cheat]]

    def __init__(self, seed: int) -> None:
        self.seed, self.random = seed, Random(f"members {seed}")

    @abstractmethod
    def play(self, members: Sequence[int], cheat: Cheat | None, random: Random) -> Any:
        """The last state of one game, with `members` by seat."""


class Season:
    def __init__(self, league: League) -> None:
        self.league = league
        self.tables = draw_tables(league.ruleset.usual_seats, Random(f"draw {league.seed}"))
        self.honest = [self._observe(number, None) for number in range(len(self.tables))]

    def list_games(self, cheat: Cheat | None) -> list[list[Observation]]:
        """Only the games in which the pair cheats are played again."""
        games = [*self.honest]
        if cheat:
            shared = [n for n, table in enumerate(self.tables) if {HELPER, HELPED} <= {*table}]
            for number in shared[: cheat.games]:
                games[number] = self._observe(number, cheat)
        return games

    def list_flagged(self, cheat: Cheat | None) -> set[frozenset[int]]:
        ruleset = self.league.ruleset
        assert ruleset.evidence is not None
        weighed = weigh_evidence({ruleset.slug: (ruleset.evidence, self.list_games(cheat))})
        return {frozenset(each.pair) for each in weighed.findings if each.is_flagged}

    def _observe(self, number: int, cheat: Cheat | None) -> list[Observation]:
        members, evidence = self.tables[number], self.league.ruleset.evidence
        assert evidence is not None
        state = self.league.play(members, cheat, Random(f"game {self.league.seed}.{number}"))
        return [
            each._replace(player=members[each.player], other=members[each.other])
            for each in evidence.observe(state)
        ]


def draw_tables(size: int, random: Random) -> list[list[int]]:
    """Everyone plays once a night, at random, but that friends meet on just eight of the nights."""
    meetings = {pair: random.sample(range(NIGHTS), SHARED_GAMES) for pair in FRIENDS}
    drawn: list[list[int]] = []
    for night in range(NIGHTS):
        together = [pair for pair in FRIENDS if night in meetings[pair]]
        while True:
            tables = _draw_night(together, size, random)
            if sum({*pair} <= {*table} for pair in FRIENDS for table in tables) == len(together):
                break
        drawn += tables
    return drawn


def _draw_night(together: Sequence[tuple[int, int]], size: int, random: Random) -> list[list[int]]:
    free = [member for member in range(MEMBERS) if member not in chain(*together)]
    random.shuffle(free)
    tables = [[*pair] for pair in together] + [[] for _ in range(MEMBERS // size - len(together))]
    for table in tables:
        table += [free.pop() for _seat in range(size - len(table))]
        random.shuffle(table)
    return tables
