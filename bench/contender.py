"""One league on one stack, and its turn in a round."""

import asyncio
import multiprocessing
import pkgutil
import sys
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

from bench import load, usage, wire, yardstick
from bench.arithmetic import Measures
from bench.clients import Client
from bench.terms import PAGES, Cast, Fault, Size, Terms
from tests.league.runtime.site import Site, share_the_database
from tests.services import free_port

TIMEOUT = 1800
APPLICATION = "league.wsgi:application"


class Contender:
    cast: Cast

    def __init__(self, name: str, site: Site, size: Size, database: load.Watched) -> None:
        self.name, self.site, self.size, self.database = name, site, size, database
        self.backlog: list[str] = []

    def fill(self) -> None:
        self.cast = self._backstage("league:fill", self.size)

    def take_turn(self, terms: Terms) -> dict[str, Measures]:
        """By part. The site runs only now, so that no other league's clock takes a core."""
        if self.backlog:
            self._backstage("backlog:clear_away", self.backlog)
        site, found = self.site.start(), {}
        web = site.processes(APPLICATION)[0]
        for part in ("polls", "empty", *PAGES, "moves"):
            if part == "empty" and part in terms.parts:
                found[part] = self._empty_view(web, terms.seconds)
            elif part in terms.parts:
                watched = {"server": web, **self.database}
                found[part] = asyncio.run(self._load(part, site.port, terms.seconds, watched))
        everything = usage.family(site.process.pid)
        found["memory"] = {"web": usage.memory(usage.family(web)), "all": usage.memory(everything)}
        if "sweep" in terms.parts:
            found["sweep"], self.backlog = self._backstage(
                "backlog:time_the_sweep", self.cast, terms.due, everything
            )
        site.stop()
        if " ERROR " in site.log:
            raise Fault(f"The site of {self.name} logged an error.")
        return found

    async def _load(self, part: str, port: int, seconds: float, watched: load.Watched) -> Measures:
        acknowledged, before = Counter[str](), self._stored_moves()
        async with AsyncExitStack() as wires:
            clients = [
                Client(player, await wires.enter_async_context(wire.connected(port)), acknowledged)
                for player in self.cast.players
            ]
            asks = await asyncio.gather(*(client.asking_for(part) for client in clients))
            try:
                measures = await load.measure(asks, seconds, watched)
            except Fault as fault:
                raise Fault(f"{self.name}, {part}: {fault}") from fault
        if (stored := self._stored_moves() - before) != acknowledged:
            raise Fault(f"{acknowledged.total()} moves were answered, and {stored.total()} stored.")
        return measures

    def _stored_moves(self) -> Counter[str]:
        tables = ", ".join(f"'{player.tables[0]}'" for player in self.cast.players)
        query = f"SELECT table_id, count(*) FROM tables_input WHERE table_id IN ({tables})"
        return Counter(dict(self.site.rows(f"{query} GROUP BY table_id")))

    def _empty_view(self, web: int, seconds: float) -> Measures:
        """On the command line that the site's own web server is running with."""
        words, port = Path(f"/proc/{web}/cmdline").read_text().split("\0")[:-1], free_port()
        swaps = {
            APPLICATION: "bench.empty:application",
            f"--port={self.site.port}": f"--port={port}",
        }
        flags = [swaps.get(word, word) for word in words[words.index("granian") :]]
        with yardstick.serving([sys.executable, "-m", *flags], self.site.environment, port) as pid:
            return asyncio.run(self._load("empty", port, seconds, {"server": pid}))

    def _backstage(self, function: str, *arguments: object) -> Any:
        """Calls into `bench.filling` in a new process, since Django is set up for one database."""
        with multiprocessing.get_context("spawn").Pool(1) as process:
            call = process.apply_async(_call, (self.site.environment, function, arguments))
            return call.get(TIMEOUT)


def _call(environment: dict[str, str], function: str, arguments: tuple[object, ...]) -> Any:
    share_the_database(environment)
    return pkgutil.resolve_name(f"bench.filling.{function}")(*arguments)
