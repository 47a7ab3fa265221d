"""Saturating a server: each client asks again as soon as it is answered."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from time import perf_counter, process_time

from bench import usage
from bench.arithmetic import Measures, measure_waits
from bench.terms import Fault

Ask = Callable[[], Awaitable[None]]
"""One client's next request. It raises a Fault unless the answer is right."""
Watched = Mapping[str, int]
"""The eldest process of each family whose CPU time is wanted, by the measure's name."""

MAX_REQUESTS = 100_000
TIMEOUT = 300
# As a share of the timed seconds.
WARM_UP = 0.5


class Meter:
    """CPU time from now on: each watched family's, and the clients' own."""

    def __init__(self, watched: Watched) -> None:
        self.watched = watched
        self._before = self._read_totals()

    def read(self, over: float) -> Measures:
        return {
            name: (now - self._before[name]) / over for name, now in self._read_totals().items()
        }

    def _read_totals(self) -> Measures:
        families = {
            name: usage.cpu_seconds(usage.family(pid)) for name, pid in self.watched.items()
        }
        return families | {"client": process_time()}


async def measure(
    clients: Sequence[Ask], seconds: float, watched: Watched, warm_up: float = WARM_UP
) -> Measures:
    await _load(clients, seconds * warm_up)
    meter, began = Meter(watched), perf_counter()
    waits = await _load(clients, seconds)
    return measure_waits(waits, perf_counter() - began) | meter.read(over=len(waits) / 1000)


async def _load(clients: Sequence[Ask], seconds: float) -> list[float]:
    """Every client asks at least once, and every request is waited for, so no slow one is lost."""
    waits: list[float] = []
    end = perf_counter() + seconds

    async def keep_asking(ask: Ask) -> None:
        for _request in range(MAX_REQUESTS):
            asked = perf_counter()
            await ask()
            waits.append((answered := perf_counter()) - asked)
            if answered >= end:
                return

    try:
        async with asyncio.timeout(seconds + TIMEOUT), asyncio.TaskGroup() as tasks:
            for ask in clients:
                tasks.create_task(keep_asking(ask))
    except TimeoutError:
        raise Fault(f"A request had no answer in {TIMEOUT} s.") from None
    except ExceptionGroup as errors:
        count, first = len(errors.exceptions), errors.exceptions[0]
        raise Fault(f"Errors: {count}, after {len(waits)} right answers. First: {first}") from first
    return waits
