"""Only what blocks the players stops their clock, and the log says whose fault it was."""

import pytest
from django.test import Client

from games.clock.sweep import sweep
from games.rulesets.double_bluff.web.pages import Pages
from games.tables.faults import RETRIES, Broken
from league import hooks
from league.standings import ledger
from tests.dealing import LIARS_CLUE, deal
from tests.games.bots.common import practise
from tests.games.tables.common import HAND_IN_AN_ERROR, closings, log, raising
from tests.league.api.calling import Caller, answer
from tests.league.views.browsing import browser, page

pytestmark = pytest.mark.breaks_a_plugin


def failing(kind=RuntimeError):
    def fail(*_args):
        raise kind(HAND_IN_AN_ERROR)

    return fail


@pytest.mark.parametrize("half", ["rules", "pages"])
def test_no_onlooker_pauses_a_game(cast, outsider, monkeypatch, caplog, half):
    table = deal(cast[:3])
    if half == "pages":
        monkeypatch.setattr(Pages, "scene", failing())
    with raising("view" if half == "rules" else "act"):
        for client in (Client(), browser(outsider)):
            assert "cannot be shown" in page(client.get(table.url)).one(id="unshown").text
        assert answer(Caller(outsider).get("/tables"))["count"] == 1
    assert table.table.status == "running"
    assert f"Table {table.id} raised RuntimeError" in caplog.text


def test_a_player_who_is_out_pauses_nothing(cast):
    table = deal(cast[:4], LIARS_CLUE)
    table.guess(2, right=False)
    with raising("view", LIARS_CLUE):
        assert browser(table.players[2]).get(table.url).status_code == 200
    assert table.table.status == "running"


def test_a_dealers_look_and_the_coach_pause_nothing(cast, dealer, monkeypatch):
    table, practice = deal(cast[:3]), practise(cast[0])
    monkeypatch.setattr(Pages, "dealer", failing())
    monkeypatch.setattr(Pages, "coaching", failing())
    desk = browser(dealer)
    [look] = [
        form for form in page(desk.get(f"/desk{table.url}")).all("form") if "Look" in form.text
    ]
    assert desk.post(f"/desk{table.url}", look.fields | {"look-reason": "Why"}).status_code == 409
    assert browser(cast[0]).get(f"{practice.url}coach/").status_code == 409
    assert (table.table.status, practice.table.status) == ("running", "running")


def test_a_fault_in_the_ledger_is_the_sites(cast, monkeypatch, caplog):
    table = deal(cast[:4], LIARS_CLUE)
    monkeypatch.setattr(ledger, "pay_out", failing())
    with pytest.raises(Broken, match="The site met a fault"):
        table.guess(1)
    assert f"The site's own code raised RuntimeError at table {table.id}" in caplog.text
    assert HAND_IN_AN_ERROR not in caplog.text
    assert table.table.fault == "RuntimeError in the site, not in the game"
    assert log(table, "paused")[0].startswith("The site met a fault")


def test_the_sweep_goes_on_though_a_table_cannot_even_be_paused(cast, clock, monkeypatch):
    table, other = deal(cast[:3]), deal(cast[:4], LIARS_CLUE)
    monkeypatch.setattr(hooks, "interrupted", failing())
    clock.move_to(table.table.deadline)
    with raising("expire"):
        for wait in (*RETRIES, RETRIES[-1]):
            sweep()
            clock.shift(wait)
    assert (closings(table), closings(other)) == ([], ["turn-1"])


@pytest.mark.parametrize("kind", [KeyError, ValueError, TypeError])
@pytest.mark.parametrize("method", ["moves", "read_move"])
def test_an_error_on_a_form_is_logged_and_stops_no_clock(cast, monkeypatch, caplog, kind, method):
    table = deal(cast[:3])
    if method == "moves":
        monkeypatch.setattr(Pages, "moves", failing(kind))
    else:
        monkeypatch.setattr(Pages, "moves", lambda *_args: [{}])
        monkeypatch.setattr(table.table.ruleset._moves, "validate_python", failing(kind))
    refused = browser(cast[0]).post(f"{table.url}move/", {"phase": table.key})
    assert "the game failed to read it" in page(refused, 422).one(id="refusal").text
    assert table.table.status == "running"
    assert f"raised {kind.__name__}" in caplog.text
    assert "in fail" in caplog.text
    assert not [secret for secret in (HAND_IN_AN_ERROR, table.id, "Ada") if secret in caplog.text]


def test_a_refused_form_that_cannot_be_shown_again_stops_no_clock(cast, monkeypatch):
    table, scene = deal(cast[:3]), Pages.scene
    monkeypatch.setattr(
        Pages, "scene", lambda *args: failing()() if "bomb" in args[-1] else scene(*args)
    )
    refused = browser(cast[0]).post(f"{table.url}move/", {"phase": table.key, "bomb": "1"})
    assert page(refused, 422).all(id="claim")
    assert table.table.status == "running"


def test_notes_that_cannot_be_kept_stop_no_clock(cast, monkeypatch):
    table = deal(cast[:4], LIARS_CLUE)
    monkeypatch.setattr(table.table.ruleset.notes_type, "as_json", failing())
    refused = browser(cast[0]).post(f"{table.url}notes/")
    assert "the game failed to read it" in page(refused, 422).one(id="refusal").text
    assert table.table.status == "running"
