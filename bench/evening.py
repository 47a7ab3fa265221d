"""Live tables, whose players act on their own clock however slow the site is, and idle pages."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Coroutine, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from random import Random
from time import perf_counter
from typing import Any
from urllib.parse import quote

from bench import load
from bench.arithmetic import Measures, measure_waits, percentile
from bench.page import POLL_BESIDE_STREAM_SECONDS, Page
from bench.player import Player, Tap
from bench.terms import Fault, Party
from bench.wire import Wire, follow, request

SECONDS_BETWEEN_MOVES = 10
SECONDS_BETWEEN_POSTS = 20
OPENING_AT_ONCE = 8


@dataclass
class Evening:
    seconds: float
    accepted: Counter[str]
    waits: list[float] = field(default_factory=list)
    # Each public action: when it was sent, the table's count after it, and the other pages.
    news: list[tuple[float, int, list[Page]]] = field(default_factory=list)
    refused: int = 0

    async def play(self, port: int, parties: Sequence[Party], watched: load.Watched) -> Measures:
        tables = [
            [Page(port, party.table_id, cookie, self.accepted) for cookie in party.cookies]
            for party in parties
        ]
        pages = [page for table in tables for page in table]
        await _gather_few(page.load() for page in pages)
        async with _keep_running(page.listen() for page in pages):
            await asyncio.gather(*(page.is_listening.wait() for page in pages))
            meter, began = load.Meter(watched), perf_counter()
            async with asyncio.TaskGroup() as tasks:
                for nth, table in enumerate(tables):
                    self._seat(tasks, table, Random(nth), began)
            await asyncio.sleep(began + self.seconds - perf_counter())
            await self._wait_for_the_news()
            cores = meter.read(over=perf_counter() - began)
            cost = meter.read(over=len(self.waits) / 1000)
        for page in pages:
            page.close()
        return {
            **measure_waits(self.waits, self.seconds),
            **cost,
            "news": 1000 * percentile(self._list_delays(), 95),
            "cores": cores["server"] + cores.get("database", 0),
            "refused": self.refused,
        }

    def _seat(
        self, tasks: asyncio.TaskGroup, table: list[Page], random: Random, began: float
    ) -> None:
        players = [Player(page, Random(random.random())) for page in table]
        speakers = [player for player in players if player.page.find_form("diary-form")]

        async def move(player: Player) -> None:
            for time in list_times(player.random, SECONDS_BETWEEN_MOVES, self.seconds):
                await asyncio.sleep(began + time - perf_counter())
                await player.page.send_receipts()
                if player in speakers:
                    await self._tap(player, await player.choose_move(), table)

        async def talk() -> None:
            # Even the shortest run has a post to time.
            gap = min(SECONDS_BETWEEN_POSTS, self.seconds)
            for time in list_times(random, gap, self.seconds):
                await asyncio.sleep(began + time - perf_counter())
                await self._tap(player := random.choice(speakers), player.write("talk"), table)

        for work in (*map(move, players), talk()):
            tasks.create_task(work)

    async def _tap(self, player: Player, tap: Tap | None, table: list[Page]) -> None:
        if tap is None:
            raise Fault(f"A player at {player.page.path} finds no form to send.")
        page, sent = player.page, perf_counter()
        is_accepted = await page.tap(tap.form, tap.fields)
        self.waits.append(perf_counter() - sent)
        self.refused += not is_accepted
        if is_accepted and tap.is_public:
            self.news.append((sent, page.public_count, [each for each in table if each != page]))

    async def _wait_for_the_news(self) -> None:
        """Well short of the page's poll, which would hide a stream that said nothing."""
        give_up = perf_counter() + POLL_BESIDE_STREAM_SECONDS / 2
        while any(page.public_count < count for _sent, count, pages in self.news for page in pages):
            if perf_counter() > give_up:
                raise Fault("A public action never reached another page.")
            await asyncio.sleep(0.1)

    def _list_delays(self) -> list[float]:
        return [
            next(shown for shown, count in page.updates if count >= wanted) - sent
            for sent, wanted, pages in self.news
            for page in pages
        ]


def list_times(random: Random, gap: float, seconds: float) -> list[float]:
    """The first falls anywhere in a gap, so that the load is even from the start."""
    times, time = [], random.uniform(0, gap)
    while time < seconds:
        times.append(time)
        time += random.uniform(gap / 2, gap * 3 / 2)
    return times


async def stay_idle(
    port: int, parties: Sequence[Party], seconds: float, watched: load.Watched
) -> Measures:
    """Each page keeps its stream, and polls once a minute. The CPU is in cores."""
    seats = [(party.table_id, cookie) for party in parties for cookie in party.cookies]
    opening, tokens = asyncio.Semaphore(OPENING_AT_ONCE), dict[tuple[str, str], str]()

    async def listen(table_id: str, cookie: str) -> None:
        events = follow(port, request(f"/tables/{table_id}/stream/", {"Cookie": cookie}))
        async with opening:
            # The token comes at the watcher's next look, which the next page need not wait for.
            first = asyncio.ensure_future(anext(events))
            await asyncio.wait([first], timeout=0.02)
        tokens[table_id, cookie] = await first
        async for _token in events:
            raise Fault("An idle page was woken.")

    async def poll(table_id: str, cookie: str, wait: float) -> None:
        await asyncio.sleep(wait)
        path = f"/tables/{table_id}/poll/?token={quote(tokens[table_id, cookie])}"
        await (wire := Wire(port)).send(request(path, {"Cookie": cookie}), status=204)
        wire.close()

    async with _keep_running(listen(*seat) for seat in seats):
        while len(tokens) < len(seats):
            await asyncio.sleep(0.1)
        meter, began = load.Meter(watched), perf_counter()
        polls = [
            poll(*seats[nth % len(seats)], nth * POLL_BESIDE_STREAM_SECONDS / len(seats))
            for nth in range(int(len(seats) * seconds / POLL_BESIDE_STREAM_SECONDS))
        ]
        await asyncio.gather(asyncio.sleep(seconds), *polls)
        cores = meter.read(over=perf_counter() - began)
    return {"pages": len(seats), "cores": cores["server"] + cores.get("database", 0)}


async def _gather_few(works: Iterable[Coroutine[Any, Any, None]]) -> None:
    waiting = iter(works)

    async def work_through() -> None:
        for work in waiting:
            await work

    await asyncio.gather(*(work_through() for _worker in range(OPENING_AT_ONCE)))


@asynccontextmanager
async def _keep_running(works: Iterable[Coroutine[Any, Any, None]]) -> AsyncIterator[None]:
    """An error in any of them ends the block."""
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(work) for work in works]
        yield
        for task in tasks:
            task.cancel()
