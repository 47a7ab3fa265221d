"""boardgame.io's turn in a round."""

import asyncio
import math
import os
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from random import Random
from time import perf_counter

import psycopg
from aiohttp import ClientSession, TCPConnector

from bench import load, usage, yardstick
from bench.arithmetic import Measures, measure_waits, percentile
from bench.boardgame.match import Match
from bench.evening import SECONDS_BETWEEN_MOVES, list_times
from bench.terms import CALM_TABLES, PAGES_AT_A_TABLE, RIVAL, Terms
from tests.services import Postgres, free_port, wait_until

FOLDER = Path(__file__).parent
# As a share of the timed seconds. Node's compiler needs far longer than Python does.
WARM_UP = 2
# Each move rewrites the match's whole log, so a long match would slow it unfairly.
MOVES_IN_A_MATCH = 25
# Moves a second, for making enough matches.
MAX_RATE = 800


def is_available() -> bool:
    return all(map(shutil.which, ("node", "npm")))


class Boardgame:
    name = RIVAL

    def __init__(self, postgres: Postgres, database: load.Watched) -> None:
        self.postgres, self.database = postgres, database

    def fill(self, _terms: Terms) -> None:
        flags = ["--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"]
        command = ["npm", "install", "--prefer-offline", "--loglevel=error", *flags]
        subprocess.run(command, cwd=FOLDER, check=True, stdout=subprocess.DEVNULL)

    def take_turn(self, terms: Terms) -> dict[str, Measures]:
        port, url = free_port(), self.postgres.new_database()
        command = ["node", str(FOLDER / "server.js"), str(port), url]
        environment = {"PATH": os.environ["PATH"], "NODE_ENV": "production"}
        with yardstick.serving(command, environment, port) as pid:
            return asyncio.run(self._load(terms, port, pid, url))

    async def _load(self, terms: Terms, port: int, pid: int, url: str) -> dict[str, Measures]:
        moves_expected = MAX_RATE * terms.seconds * (1 + WARM_UP)
        count = math.ceil(moves_expected / MOVES_IN_A_MATCH / terms.size.clients)
        unlimited = TCPConnector(limit=0)
        async with ClientSession(f"http://127.0.0.1:{port}", connector=unlimited) as session:
            async with asyncio.timeout(load.TIMEOUT):
                clients = [
                    await asyncio.gather(*(Match.join(session) for _match in range(count)))
                    for _client in range(terms.size.clients)
                ]
            watched = {"server": pid, **self.database}
            moves = await load.measure([*map(_mover, clients)], terms.seconds, watched, WARM_UP)
            answered = sum(match.moves for matches in clients for match in matches)
            wait_until(lambda: _stored_moves(url) == answered, "its moves to be stored")
            memory = usage.memory(usage.family(pid))
            found = {"moves": moves, "memory": {"web": memory, "all": memory}}
            if "evening" in terms.parts:
                tables = min(CALM_TABLES, terms.tables)
                async with asyncio.timeout(terms.evening + load.TIMEOUT):
                    found[f"{tables} tables"] = await _hold_evening(session, tables, terms.evening)
        return found


async def _hold_evening(session: ClientSession, tables: int, seconds: float) -> Measures:
    """Every move is public. One client makes them for all five seats, and four listen."""
    waits: list[float] = []
    delays: list[float] = []

    async def hear(listener: Match, sent: float) -> None:
        await listener.hear("update")
        delays.append(perf_counter() - sent)

    async def play(match: Match, listeners: list[Match], random: Random) -> None:
        gap = min(SECONDS_BETWEEN_MOVES / PAGES_AT_A_TABLE, seconds)
        for time in list_times(random, gap, seconds):
            await asyncio.sleep(began + time - perf_counter())
            sent = perf_counter()
            hearing = asyncio.gather(*(hear(each, sent) for each in listeners))
            await match.move()
            waits.append(perf_counter() - sent)
            await hearing

    matches = [await Match.join(session) for _table in range(tables)]
    others = range(1, PAGES_AT_A_TABLE)
    listeners = [[await Match.join(session, each.id, n) for n in others] for each in matches]
    began = perf_counter()
    await asyncio.gather(*map(play, matches, listeners, map(Random, range(tables))))
    return measure_waits(waits, seconds) | {"news": 1000 * percentile(delays, 95)}


def _mover(matches: Sequence[Match]) -> load.Ask:
    async def ask() -> None:
        """It stays at a match for a while, where each move must wait for the last to be stored."""
        await min(matches, key=lambda match: match.moves // MOVES_IN_A_MATCH).move()

    return ask


def _stored_moves(url: str) -> int:
    with psycopg.connect(url) as connection:
        counts = connection.execute("""SELECT state -> 'G' ->> 'count' FROM "Games" """)
        return sum(int(count) for (count,) in counts)
