from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.clock.sweep import sweep
from games.exceptions import Conflict
from games.tables.timing import arrivals
from tests.dealing import LIARS_CLUE, deal
from tests.refusals import refused
from tests.services import wait_until

MOMENT = timedelta(milliseconds=1)


class WebProcess:
    """It has a connection of its own."""

    def __init__(self, thread):
        self.thread, self.mark = thread, arrivals.Mark()

    def has_done_until(self, time):
        self.thread.submit(self.mark.move_to, time).result()

    def die(self):
        self.thread.submit(self.mark.remove).result()


@pytest.fixture
def web(db):
    with ThreadPoolExecutor(1) as thread:
        yield (web := WebProcess(thread))
        web.die()


def sweep_afresh(table):
    """PostgreSQL lists its connections once a transaction, and a test is all one."""
    if connection.vendor == "postgresql":
        connection.cursor().execute("SELECT pg_stat_clear_snapshot()")
    sweep()
    return table.key


def test_a_move_is_judged_by_when_it_arrived(cast, clock):
    table = deal(cast[:3])
    deadline = table.table.deadline
    clock.move_to(deadline + timedelta(seconds=20))
    with arrivals.judge_by(deadline - MOMENT):
        table.claim(0)
    with arrivals.judge_by(deadline), refused(Conflict, "deadline_passed"):
        table.claim(1)


def test_the_sweep_closes_a_phase_only_once_every_mark_has_passed_its_deadline(cast, clock, web):
    table = deal(cast[:3])
    deadline = table.table.deadline
    clock.move_to(deadline + timedelta(seconds=20))
    web.has_done_until(deadline - MOMENT)
    assert sweep_afresh(table) == "1-claim"
    web.has_done_until(deadline)
    assert sweep_afresh(table) != "1-claim"


@pytest.mark.parametrize("fate", ["dies", "hangs"])
def test_a_web_process_that_is_gone_does_not_stop_the_clock(cast, clock, web, fate):
    table = deal(cast[:3])
    clock.move_to(table.table.deadline)
    web.has_done_until(timezone.now() - MOMENT)
    assert sweep_afresh(table) == "1-claim"
    if fate == "dies":
        web.die()
    else:
        clock.shift(arrivals.MAX_WAIT)
    wait_until(lambda: sweep_afresh(table) != "1-claim", "the phase to close", timeout=10)


def test_a_late_guess_does_not_close_the_turn_over_a_question_that_waits(cast, clock, web):
    table = deal(cast[:4], LIARS_CLUE)
    deadline, key, asker = table.table.deadline, table.key, table.game.todo[0]
    web.has_done_until(deadline - MOMENT)
    clock.move_to(deadline + timedelta(seconds=1))
    table.guess((asker + 2) % 4, right=False)
    assert table.key == key
    with arrivals.judge_by(deadline - MOMENT):
        table.ask(asker)
    assert table.key != key
