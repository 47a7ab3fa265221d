"""From timings to measures, and from rounds to a median and its spread."""

import math
from collections.abc import Mapping, Sequence
from statistics import median

Measures = dict[str, float]
"""By name: a rate is for a second, a time is in milliseconds, and memory is in MiB."""
Round = dict[tuple[str, str], Measures]
"""By contender and part."""


def percentile(values: Sequence[float], per_cent: int) -> float:
    """By nearest rank, so it is a value that was seen."""
    return sorted(values)[math.ceil(len(values) * per_cent / 100) - 1]


def measure_waits(waits: Sequence[float], seconds: float) -> Measures:
    return {"rate": len(waits) / seconds} | _percentiles(waits)


def of_closings(lateness: Sequence[float]) -> Measures:
    """The wait for the sweep's next tick makes a closing late, but is no part of the rate."""
    return {"rate": (len(lateness) - 1) / (max(lateness) - min(lateness))} | _percentiles(lateness)


def choose_next_size(held: Mapping[int, bool]) -> int:
    """Halfway from the largest evening that held to the next that did not, or else half again."""
    most = max((size for size in held if held[size]), default=0)
    too_many = min((size for size in held if size > most), default=2 * most)
    return math.ceil((most + too_many) / 2)


def spread(values: Sequence[float]) -> str:
    middle = figure(median(values))
    return f"{middle} ({figure(min(values))} to {figure(max(values))})" if values[1:] else middle


def figure(value: float) -> str:
    """Three significant digits, but all of a whole number's."""
    places = 2 - math.floor(math.log10(value)) if value > 0 else 0
    return f"{value:,.{max(places, 0)}f}"


def _percentiles(seconds: Sequence[float]) -> Measures:
    return {f"p{per_cent}": 1000 * percentile(seconds, per_cent) for per_cent in (50, 95, 99)}
