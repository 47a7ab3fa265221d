"""The one loop that loads every contender: each client asks again as soon as it is answered."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from time import perf_counter, process_time

from bench import usage
from bench.arithmetic import Measures, of_requests
from bench.terms import Fault

Ask = Callable[[], Awaitable[None]]
"""One client's next request. It raises a Fault unless the answer is right."""
Watched = Mapping[str, int]
"""The eldest process of each family whose CPU time is wanted, by the measure's name."""

MAX_REQUESTS = 100_000
TIMEOUT = 300
# As a share of the timed seconds.
WARM_UP = 0.25


async def measure(
    clients: Sequence[Ask], seconds: float, watched: Watched, warm_up: float = WARM_UP
) -> Measures:
    await _load(clients, seconds * warm_up)
    before = _cpu_seconds(watched)
    began, own = perf_counter(), process_time()
    waits = await _load(clients, seconds)
    taken, spent = perf_counter() - began, {"client": process_time() - own}
    spent |= {name: now - before[name] for name, now in _cpu_seconds(watched).items()}
    return of_requests(waits, taken) | {
        name: 1000 * cpu / len(waits) for name, cpu in spent.items()
    }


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


def _cpu_seconds(watched: Watched) -> dict[str, float]:
    return {name: usage.cpu_seconds(usage.family(pid)) for name, pid in watched.items()}
