"""A web process's one task: wakes the streams, moves its mark, and notices a hung database."""

import asyncio
import logging
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from datetime import datetime
from time import monotonic

from django.db import connection
from django.utils import timezone

from games.tables import damage
from games.tables.faults import DATABASE_ERRORS, describe_error
from games.tables.timing.arrivals import Mark
from league.runtime.front.streams import Changes, Lookout, Stream, Streams

log = logging.getLogger(__name__)

TICK_SECONDS = 0.1
# Counted in the loop's own ticks, so that a stalled process does not blame the database.
MAX_SILENT_TICKS = 30
# A longer gap between two ticks is a stall. Catching up on the sockets may take as long again.
STALL_SECONDS = 0.5


class WaitingMoves:
    """When each of the moves in this process arrived.

    A stalled process reads its sockets late, so what it finds there is dated at the stall's start.
    """

    def __init__(self) -> None:
        self._arrivals: list[datetime] = []
        self._time, self._read_at, self._stalled_until = timezone.now(), monotonic(), 0.0

    @contextmanager
    def admit(self) -> Iterator[datetime]:
        self._arrivals.append(arrived_at := self.read_clock())
        try:
            yield arrived_at
        finally:
            self._arrivals.remove(arrived_at)

    def find_earliest(self) -> datetime:
        return min([self.read_clock(), *self._arrivals])

    def read_clock(self) -> datetime:
        last, self._read_at = self._read_at, monotonic()
        if self._read_at - last > STALL_SECONDS:
            self._stalled_until = self._read_at + STALL_SECONDS
        if self._read_at >= self._stalled_until:
            self._time = timezone.now()
        return self._time


class Watcher:
    def __init__(self, streams: Streams) -> None:
        self.streams, self.moves = streams, WaitingMoves()
        self._mark, self._lookout = Mark(), Lookout()
        self._thread = ThreadPoolExecutor(1, "watcher")
        self._silent_ticks = 0
        self._requests: set[asyncio.Timeout] = set()

    @property
    def is_hung(self) -> bool:
        return self._silent_ticks >= MAX_SILENT_TICKS

    @contextmanager
    def cut_short_if_hung(self, timeout: asyncio.Timeout) -> Iterator[None]:
        """The driver cannot time out a server that keeps its connections and says nothing."""
        if self.is_hung:
            raise TimeoutError
        self._requests.add(timeout)
        try:
            yield
        finally:
            self._requests.remove(timeout)

    async def watch(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            while True:
                next_tick = loop.time() + TICK_SECONDS
                facts = self.moves.find_earliest(), [*self.streams.open]
                await self._wait_for(loop.run_in_executor(self._thread, self._look, *facts))
                await asyncio.sleep(next_tick - loop.time())
        finally:
            self._thread.submit(self._mark.remove)

    async def _wait_for(self, look: asyncio.Future[Changes | None]) -> None:
        ticks = 0
        while not (await asyncio.wait([look], timeout=TICK_SECONDS))[0]:
            ticks += 1
            self.moves.read_clock()
            self._note_silence()
        changes = look.result()
        # A connection that is refused at once needs no help from here. One that timed out does.
        if changes is not None or not ticks:
            if self.is_hung:
                log.warning("The database answers again.")
            self._silent_ticks = 0
        self.streams.tell(changes or {})

    def _note_silence(self) -> None:
        # SQLite is no other system. If it is slow, the machine is busy, and moves must wait.
        self._silent_ticks += connection.vendor != "sqlite"
        if self._silent_ticks == MAX_SILENT_TICKS:
            log.error("The database does not answer, so every request gets 503.")
            for timeout in self._requests:
                with suppress(RuntimeError):  # It is running out already.
                    timeout.reschedule(0)

    def _look(self, earliest: datetime, streams: list[Stream]) -> Changes | None:
        """None if the database is down."""
        try:
            self._mark.move_to(earliest)
            return self._lookout.find_changes(streams)
        except DATABASE_ERRORS:
            self._lookout.forget()
            return None
        except Exception as error:
            damage.log_once(f"The streams' watcher failed with {describe_error(error)}")
            return dict.fromkeys(streams)
