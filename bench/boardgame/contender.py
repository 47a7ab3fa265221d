"""boardgame.io's turn in a round."""

import asyncio
import math
import os
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

import psycopg
from aiohttp import ClientSession, TCPConnector

from bench import load, usage, yardstick
from bench.arithmetic import Measures
from bench.boardgame.match import Match
from bench.terms import Terms
from tests.services import Postgres, free_port, wait_until

FOLDER = Path(__file__).parent
# As a share of the timed seconds. Node's compiler needs far longer than Python does.
WARM_UP = 2
# Each move rewrites the match's whole log, so a long match would slow it unfairly.
MOVES_IN_A_MATCH = 25


def is_available() -> bool:
    return all(map(shutil.which, ("node", "npm")))


class Boardgame:
    name = "boardgame.io"

    def __init__(self, postgres: Postgres, database: load.Watched) -> None:
        self.postgres, self.database = postgres, database

    def fill(self) -> None:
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
        count = math.ceil(terms.seconds * (1 + WARM_UP))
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
        return {"moves": moves, "memory": {"web": memory, "all": memory}}


def _mover(matches: Sequence[Match]) -> load.Ask:
    async def ask() -> None:
        """It stays at a match for a while, where each move must wait for the last to be stored."""
        await min(matches, key=lambda match: match.moves // MOVES_IN_A_MATCH).move()

    return ask


def _stored_moves(url: str) -> int:
    with psycopg.connect(url) as connection:
        counts = connection.execute("""SELECT state -> 'G' ->> 'count' FROM "Games" """)
        return sum(int(count) for (count,) in counts)
