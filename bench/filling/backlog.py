"""Many deadlines at one moment, for the running site's own sweep to close."""

import time

from django.db.models import Max
from django.utils import timezone

from accounts.models import User
from bench import usage
from bench.arithmetic import Measures, of_closings
from bench.filling import casting, copies
from bench.terms import Cast, Fault
from games.tables.models import Input, Table

TIMEOUT = 600
SECONDS_BETWEEN_LOOKS = 0.5


def time_the_sweep(cast: Cast, count: int, processes: list[int]) -> tuple[Measures, list[str]]:
    """Also gives the tables that it made."""
    others = User.objects.order_by("pk").values_list("pk", flat=True)[len(cast.members) :]
    tables = copies.make(casting.at_random(cast.originals, count, [*others]))
    before = Input.objects.aggregate(last=Max("pk"))["last"]
    cpu, due = usage.cpu_seconds(processes), timezone.now()
    Table.objects.filter(pk__in=tables).update(deadline=due)
    give_up = time.monotonic() + TIMEOUT
    while Table.objects.filter(deadline__lte=due).exists():
        if time.monotonic() > give_up:
            raise Fault(f"The sweep has left deadlines open for {TIMEOUT} s.")
        time.sleep(SECONDS_BETWEEN_LOOKS)
    cpu = usage.cpu_seconds(processes) - cpu
    closings = [*Input.objects.filter(pk__gt=before, seat=None).values_list("table", "at")]
    if sorted(table for table, _at in closings) != sorted(tables):
        raise Fault(f"{count} phases were due, and {len(closings)} were closed.")
    lateness = [(at - due).total_seconds() for _table, at in closings]
    return of_closings(lateness) | {"server": 1000 * cpu / count}, tables


def clear_away(tables: list[str]) -> None:
    """With their notices, which the next round would otherwise spend its time sending."""
    Table.objects.filter(pk__in=tables).delete()
