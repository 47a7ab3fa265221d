"""What processes have used, as Linux counts it."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tests.services import descendants


def family(eldest: int) -> list[int]:
    return [eldest, *descendants(eldest)]


def cpu_seconds(processes: Iterable[int]) -> float:
    """Theirs, and that of their children who have ended."""
    ticks = 0
    for pid in processes:
        with suppress(FileNotFoundError, ProcessLookupError):  # Its parent has the count now.
            fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
            ticks += sum(map(int, fields[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


def memory(processes: Iterable[int]) -> float:
    """PSS in MiB: a page that several processes share is split among them."""
    rollups = "".join(Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in processes)
    return sum(map(int, re.findall(r"^Pss: +(\d+) kB", rollups, re.MULTILINE))) / 1024
