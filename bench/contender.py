"""The league on one stack, and its turn in a round."""

import asyncio
import multiprocessing
import pkgutil
from collections import Counter
from collections.abc import Coroutine, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from bench import clients, evening, load, usage
from bench.arithmetic import Measures, choose_next_size
from bench.evening import Evening
from bench.terms import CALM_TABLES, MAX_WAIT_MS, PAGES, PAGES_AT_A_TABLE, Cast, Fault, Terms
from tests.league.runtime.site import Site, share_the_database

TIMEOUT = 1800
STORED = {
    "move": "SELECT count(*) FROM tables_input WHERE seat IS NOT NULL",
    "talk": "SELECT count(*) FROM talk_post",
}


class Contender:
    cast: Cast

    def __init__(self, name: str, site: Site, database: load.Watched) -> None:
        self.name, self.site, self.watched = name, site, {**database}
        self.backlog: list[str] = []
        # It calls into `bench.filling`, since a process can be set up for only one database.
        spawn = multiprocessing.get_context("spawn")
        self._backstage = spawn.Pool(1, share_the_database, [site.environment])

    def close(self) -> None:
        self._backstage.terminate()

    def fill(self, terms: Terms) -> None:
        self.cast = self._call("league:fill", terms.size)

    def take_turn(self, terms: Terms) -> dict[str, Measures]:
        """By part. The site runs only now, so that no other league's clock takes a core."""
        self._call("backlog:clear_away", self.backlog)
        site, found = self.site.start(), {}
        web = self.watched["server"] = site.processes("granian")[0]
        for part in (*PAGES, "taps"):
            if part in terms.parts:
                with self._count_stored() as accepted:
                    found[part] = self._run(part, self._load(part, terms.seconds, accepted))
        if "idle" in terms.parts:
            tables = -(-terms.idle // PAGES_AT_A_TABLE)
            parties = self._call("casting:seat_parties", self.cast, tables, False)
            idling = evening.stay_idle(site.port, parties, terms.evening, self.watched)
            found["idle"] = self._run("idle", idling)
        everything = usage.family(site.process.pid)
        if "evening" in terms.parts:
            found |= self._hold_evenings(terms)
        found["memory"] = {"web": usage.memory(usage.family(web)), "all": usage.memory(everything)}
        if "sweep" in terms.parts:
            found["sweep"], self.backlog = self._call(
                "backlog:time_the_sweep", self.cast, terms.due, everything
            )
        site.stop()
        if " ERROR " in site.log:
            raise Fault(f"The site of {self.name} logged an error.")
        return found

    def _hold_evenings(self, terms: Terms) -> dict[str, Measures]:
        evenings: dict[int, Measures] = {}
        calm = min(CALM_TABLES, terms.tables)
        for size in dict.fromkeys((calm, terms.tables)):
            evenings[size] = self._hold_evening(size, terms.evening)
        for _step in range(terms.steps):
            held = {size: each["p95"] < MAX_WAIT_MS for size, each in evenings.items()}
            if (size := choose_next_size(held)) not in evenings:
                evenings[size] = self._hold_evening(size, terms.evening)
        most = max((n for n, each in evenings.items() if each["p95"] < MAX_WAIT_MS), default=0)
        return {
            "evening": {"tables": most, "news": evenings[calm]["news"]},
            **{f"{size} tables": measures for size, measures in evenings.items()},
        }

    def _hold_evening(self, tables: int, seconds: float) -> Measures:
        parties = self._call("casting:seat_parties", self.cast, tables, True)
        # Without Redis the clock runs in `serve` itself, and an evening keeps it busy.
        assert self.site.process
        watched = self.watched | {"server": self.site.process.pid}
        with self._count_stored() as accepted:
            playing = Evening(seconds, accepted).play(self.site.port, parties, watched)
            measures = self._run(f"{tables} tables", playing)
        self._call("casting:put_off_deadlines", parties)
        return measures

    async def _load(self, part: str, seconds: float, accepted: Counter[str]) -> Measures:
        port = self.site.port
        with ExitStack() as opened:
            asks = [
                await clients.tap_calls(port, member, accepted, opened)
                if part == "taps"
                else clients.read_pages(port, member, part, opened)
                for member in self.cast.members
            ]
            return await load.measure(asks, seconds, self.watched)

    def _run(self, part: str, work: Coroutine[Any, Any, Measures]) -> Measures:
        try:
            return asyncio.run(asyncio.wait_for(work, TIMEOUT))
        except* Fault as faults:
            first: BaseException = faults
            while isinstance(first, ExceptionGroup):
                first = first.exceptions[0]
            fault = Fault(f"{self.name}, {part}: {first}")
        raise fault

    @contextmanager
    def _count_stored(self) -> Iterator[Counter[str]]:
        """Gives a tally for the taps that the site accepts, each of which it must have stored."""
        before = {kind: self.site.rows(query)[0][0] for kind, query in STORED.items()}
        yield (accepted := Counter[str]())
        answered = {"move": accepted["move"], "talk": accepted["talk"] + accepted["diary"]}
        stored = {kind: self.site.rows(STORED[kind])[0][0] - before[kind] for kind in STORED}
        if stored != answered:
            raise Fault(f"{self.name} accepted {answered}, and stored {stored}.")

    def _call(self, function: str, *arguments: object) -> Any:
        return self._backstage.apply_async(_call_filling, (function, arguments)).get(TIMEOUT)


def _call_filling(function: str, arguments: tuple[object, ...]) -> Any:
    return pkgutil.resolve_name(f"bench.filling.{function}")(*arguments)
