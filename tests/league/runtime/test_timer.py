from datetime import UTC, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.db import OperationalError

from games.tables.timing import grace
from league import celery
from league.runtime import timer
from league.runtime.jobs import JOBS
from tests.services import free_port


@pytest.mark.django_db(transaction=True)
def test_only_the_jobs_that_call_time_wait_for_the_web_server(settings, monkeypatch):
    settings.HEALTH_URL = f"http://127.0.0.1:{free_port()}/health/"
    sent = []
    monkeypatch.setitem(JOBS, "notices", lambda: sent.append("mail"))
    monkeypatch.setitem(JOBS, "league", lambda: sent.append("a league night"))

    for job in JOBS:
        timer.Timer(job).tick()
    assert (grace.get_last_beat(), sent) == (None, ["mail"])

    settings.HEALTH_URL = ""
    timer.Timer("sweep").tick()
    assert grace.get_last_beat()


@pytest.mark.django_db(transaction=True)
def test_a_job_outlives_a_database_error_and_says_once_that_it_waits(monkeypatch, caplog):
    errors = [OperationalError("database is locked")] * 3

    def job():
        if errors:
            raise errors.pop()

    monkeypatch.setitem(JOBS, "notices", job)
    notices = timer.Timer("notices")
    for _tick in range(5):
        notices.tick()

    assert caplog.messages == [
        "The notices job waits: database is locked",
        "The notices job runs again.",
    ]


@pytest.fixture
def ticks(monkeypatch):
    """When beat sent each sweep, and how."""
    sent = []

    def send(arguments, _keywords, **options):
        if arguments == ["sweep"]:
            sent.append((datetime.now(UTC), options))

    monkeypatch.setattr(celery.app.tasks["league.tick"], "apply_async", send)
    monkeypatch.setattr(celery.Beat, "producer", None)
    return sent


def run_beat(start, length):
    """On a machine in the start's zone. Time passes only while beat sleeps."""
    with time_machine.travel(start, tick=False) as clock:
        beat, end = celery.Beat(celery.app), datetime.now(UTC) + length
        assert celery.app.now().utcoffset() == timedelta()
        while datetime.now(UTC) < end:
            clock.shift(max(beat.tick(), 0.01))


@pytest.mark.parametrize(
    "last_minute_of_summer",
    [
        datetime(2030, 10, 27, 1, 59, tzinfo=ZoneInfo("Europe/London")),
        datetime(2030, 11, 3, 1, 59, tzinfo=ZoneInfo("America/New_York")),
    ],
    ids=lambda moment: str(moment.tzinfo),
)
def test_beat_keeps_time_through_the_night_when_the_clocks_go_back(ticks, last_minute_of_summer):
    run_beat(last_minute_of_summer, timedelta(minutes=2))

    gaps = [later - earlier for (earlier, _how), (later, _too) in pairwise(ticks)]
    assert 57 <= len(ticks) <= 60
    assert max(gaps) < timedelta(seconds=2.1)


def test_a_tick_expires_and_is_never_held_back_for_later(ticks):
    run_beat(datetime(2030, 1, 1, tzinfo=UTC), timedelta(seconds=3))

    [(_at, options)] = ticks
    assert (options["queue"], options["expires"]) == ("sweep", 5)
    assert options.keys().isdisjoint({"eta", "countdown"})
