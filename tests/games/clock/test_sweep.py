from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import time_machine
from django.core import mail
from django.core.management import call_command
from django.utils import timezone

from games.clock.sweep import sweep
from games.tables.actions import play
from games.tables.models import Table
from games.tables.timing import grace
from tests.conftest import START
from tests.dealing import LIARS_CLUE, deal
from tests.games.tables.common import HOUR, MINUTE, SECOND, closings, log


def test_a_phase_closes_at_its_deadline_and_once(cast, clock):
    table = deal(cast[:3])
    clock.shift(48 * HOUR - SECOND)
    sweep()
    assert closings(table) == []
    clock.shift(SECOND)
    sweep()
    sweep()
    assert closings(table) == ["1-claim"]


def test_a_late_sweep_gives_the_next_phase_its_whole_length(cast, clock):
    table = deal(cast[:4], LIARS_CLUE)
    clock.shift(500 * HOUR)
    sweep()
    assert (closings(table), table.table.deadline) == (["turn-1"], timezone.now() + 24 * HOUR)


def test_a_table_that_moved_on_after_the_sweep_listed_it_is_left_alone(cast, clock):
    table = deal(cast[:3])
    table.expire(clock)
    play.close_if_due(table.id)
    assert closings(table) == ["1-claim"]


def test_a_table_that_went_after_the_sweep_listed_it_holds_up_no_other(cast, clock, monkeypatch):
    first, gone, last = deal(cast[:3], pace="live"), deal(cast[:4], LIARS_CLUE), deal(cast[:3])
    close = play.close_if_due

    def close_and_lose_one(table_id):
        close(table_id)
        Table.objects.filter(pk=gone.id).delete()

    monkeypatch.setattr(play, "close_if_due", close_and_lose_one)
    last.expire(clock)
    assert closings(first) == closings(last) == ["1-claim"]


def test_a_backlog_is_closed_in_batches_less_what_another_worker_closed(cast, clock, monkeypatch):
    tables, close, tried = [deal(cast[:3]) for _table in range(4)], play.close_if_due, []

    def close_beside_another_worker(table_id):
        tried.append(table_id)
        close(table_id)
        if len(tried) == 1:
            close(next(each.id for each in tables if each.id != table_id))

    monkeypatch.setattr("games.clock.sweep.BATCH", 1)
    monkeypatch.setattr(play, "close_if_due", close_beside_another_worker)
    tables[0].expire(clock)
    assert ([*map(closings, tables)], len(tried)) == ([["1-claim"]] * 4, 3)


def test_silence_ends_both_games(cast, clock):
    tables = [deal(cast[:3]), deal(cast[:4], LIARS_CLUE)]
    for _phase in range(15):
        clock.shift(72 * HOUR)
        sweep()
    assert [(each.table.status, each.table.deadline) for each in tables] == [("finished", None)] * 2


def test_an_idle_sweep_costs_the_same_however_many_tables_run(cast, django_assert_num_queries):
    for _table in range(3):
        deal(cast[:3])
    sweep()
    # The heartbeat's read and write, in a savepoint; then orphans, deadlines and starts.
    with django_assert_num_queries(9):
        sweep()


def test_the_sweep_never_stalls_on_the_night_that_the_clocks_go_back(cast, settings):
    london, change = ZoneInfo("Europe/London"), datetime(2030, 10, 27, 1, tzinfo=UTC)
    settings.OUTAGE_SECONDS = 15 * 60
    # Travelling to a time in a zone puts the whole process in that zone.
    with (
        time_machine.travel((change - 47 * HOUR).astimezone(london), tick=False) as night,
        timezone.override(london),
    ):
        table = deal(cast[:3])
        night.shift(45 * HOUR)
        while timezone.now() < change + HOUR:
            sweep()
            assert (grace.get_last_beat(), closings(table)) == (timezone.now(), [])
            night.shift(10 * MINUTE)
        sweep()
    assert (closings(table), log(table, "outage")) == (["1-claim"], [])


def test_the_command_runs_every_job_once_to_the_end(cast, clock):
    due, scheduled = deal(cast[:3]), deal(cast[:3], starts_at=START + HOUR)
    clock.shift(48 * HOUR)
    call_command("sweep")
    assert (closings(due), scheduled.table.status, len(mail.outbox)) == (["1-claim"], "running", 3)
