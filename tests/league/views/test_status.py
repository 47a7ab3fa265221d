from datetime import timedelta

import pytest

from games.clock.sweep import sweep
from games.tables.timing import pauses
from tests.dealing import LIARS_CLUE, deal
from tests.games.tables.common import uninstalled
from tests.league.views.browsing import browser, nothing_changes, page, send


@pytest.fixture
def paused(cast):
    table = deal(cast[:4], LIARS_CLUE)
    pauses.pause_table(table.id, "RuntimeError")
    return table


def test_only_a_dealer_sees_the_status_or_resumes(paused, cast, client):
    assert client.get("/status/").url == "/accounts/login/?next=/status/"
    with nothing_changes():
        assert browser(cast[4]).get("/status/").status_code == 403
        assert browser(cast[4]).post(f"{paused.url}resume/").status_code == 403


def test_the_status_counts_what_is_overdue_paused_and_unsent(paused, cast, dealer, clock):
    table = deal(cast[:3])
    sweep()
    assert "The clock is running." in page(browser(dealer).get("/status/")).text
    clock.move_to(table.table.deadline)
    shown = page(browser(dealer).get("/status/"))
    assert [shown.one(id=name).text for name in ("backlog", "paused", "unsent")] == ["1", "1", "11"]
    assert "The clock has stopped." in shown.text
    assert "RuntimeError" in shown.text


def test_a_dealer_resumes_a_table_once(paused, dealer):
    client = browser(dealer)
    form = page(client.get("/status/")).one("main").one("form")
    assert "running again" in page(send(client, form, follow=True)).text
    assert paused.table.status == "running"
    assert "not paused" in page(send(client, form, {"once": "from another page"}), 409).text


def test_a_dealer_does_not_resume_a_table_where_they_play(paused, cast):
    cast[0].is_staff = True
    cast[0].save()
    client = browser(cast[0])
    assert not page(client.get("/status/")).one("main").all("button")
    assert "another dealer" in page(client.post(f"{paused.url}resume/"), 403).text


def test_a_table_without_its_plugin_stays_paused(paused, dealer):
    with uninstalled(), nothing_changes():
        assert "Install it" in page(browser(dealer).post(f"{paused.url}resume/"), 409).text


def test_health_needs_only_the_web_server_but_the_clocks_needs_a_sweep(client, db, clock):
    def statuses():
        return [client.get(path).status_code for path in ("/health/", "/health/clock/")]

    assert statuses() == [200, 503]
    sweep()
    clock.shift(timedelta(seconds=30))
    assert statuses() == [200, 200]
    clock.shift(timedelta(seconds=1))
    assert statuses() == [200, 503]
    assert client.get("/health/").json() == {"web": "running", "clock": "stopped"}
