import pytest
from django.db import OperationalError

from league.runtime import jobs


def test_a_chore_that_fails_stops_no_other_and_is_logged_once_for_each_spell(monkeypatch, caplog):
    divisors, done = iter([0, 0, 1, 0]), []

    def divide():
        return 1 / next(divisors)

    monkeypatch.setattr(jobs, "CHORES", [divide, lambda: done.append("next")])
    for _tick in range(4):
        jobs.do_chores()

    assert done == ["next"] * 4
    heads = [message.splitlines()[0] for message in caplog.messages]
    assert heads == ["The chore divide failed with ZeroDivisionError:"] * 2
    assert "division by zero" not in caplog.text


def test_a_database_error_reaches_the_timer_after_the_other_chores(monkeypatch):
    done = []

    def wait():
        raise OperationalError("database is locked")

    monkeypatch.setattr(jobs, "CHORES", [wait, lambda: done.append("next")])
    with pytest.raises(OperationalError):
        jobs.do_chores()
    assert done == ["next"]


def test_an_error_in_the_notices_job_is_logged_and_ends_nothing(monkeypatch, caplog):
    monkeypatch.setattr(jobs, "send_notices", lambda: 1 / 0)
    jobs.JOBS["notices"]()
    assert "failed with ZeroDivisionError" in caplog.text
