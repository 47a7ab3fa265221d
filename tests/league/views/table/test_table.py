from datetime import timedelta

import pytest

from games.tables.actions import substitution
from games.tables.timing import pauses
from tests.dealing import LIARS_CLUE, deal, won_by
from tests.games.tables.common import HAND_IN_AN_ERROR, raising, uninstalled
from tests.hosting import host_game
from tests.league.views.browsing import browser, page, poll_address


def test_the_deadline_is_counted_down_and_shown_in_the_readers_zone(cast, client, clock):
    table = deal(cast[:3])
    cast[0].time_zone = "Asia/Tokyo"
    cast[0].save()
    clock.shift(timedelta(minutes=30))
    own = page(browser(cast[0]).get(table.url)).one(id="phase").text
    assert "1 d 23 h" in own
    assert "Wed 6 Mar, 21:00 JST" in own
    assert "Wed 6 Mar, 12:00 UTC" in page(client.get(table.url)).one(id="phase").text


def test_a_table_that_is_paused_while_it_waits_for_its_host_has_no_time_left(cast, dealer):
    table, client = host_game(cast[0], cast[1:4]), browser(dealer)
    pauses.pause_table(table.id)
    assert page(client.get(table.url)).one(id="clock").text == "Paused"
    assert f"{table.id} · No deadline" in page(client.get("/status/")).text


def test_news_outlasts_a_reload_but_not_a_visit(cast, clock):
    table, client = deal(cast[:3]), browser(cast[0])
    clock.shift(timedelta(hours=1))
    for _look in range(2):
        assert page(client.get(table.url)).all(id="news")
    clock.shift(timedelta(hours=1))
    assert not page(client.get(table.url)).all(id="news")


def test_after_a_move_one_link_leads_to_the_next_table_that_waits(cast):
    table, other, client = deal(cast[:3]), deal(cast[:3]), browser(cast[0])
    assert not page(client.get(table.url)).all(id="next-table")
    table.claim(table.players.index(cast[0]))
    assert page(client.get(table.url)).one(id="next-table")["href"] == other.url


def test_a_replaced_player_only_watches(cast, outsider):
    table = deal(cast[:3])
    substitution.replace_player(table.id, cast[0], outsider)
    shown = page(browser(cast[0]).get(table.url))
    assert "You are watching" in shown.text
    assert not [form for form in shown.one("main").all("form") if form.all("button")]


def test_a_name_stays_text(cast):
    cast[0].username = "<blink>{a}</blink> %s"
    cast[0].save()
    table, client = won_by(cast[0], cast[:4]), browser(cast[0])
    for path in (table.url, f"{table.url}replay/", "/", "/standings/", "/players/1/"):
        shown = page(client.get(path))
        assert cast[0].username in shown.text
        assert not shown.all("blink")


def test_a_poll_costs_one_query_and_no_session(cast, django_assert_num_queries):
    table, client = deal(cast[:3]), browser(cast[0])
    poll = poll_address(client, table)
    with django_assert_num_queries(1):
        assert client.get(poll).status_code == 204


def test_a_poll_is_guarded_as_a_page_is(cast):
    table, client = deal(cast[:3]), browser(cast[0])
    poll = poll_address(client, table)
    answer, whole_page = client.get(poll), client.get(table.url)
    assert not hasattr(answer.wsgi_request, "session")
    for guard in ("Cache-Control", "Content-Security-Policy", "X-Frame-Options", "Referrer-Policy"):
        assert answer[guard] == whole_page[guard]
    assert client.get(poll, headers={"Host": "elsewhere.example"}).status_code == 400
    assert client.get("/nowhere/poll/").status_code == 404


@pytest.mark.parametrize("token", ["", "1.2.3", "ü:\0"])
def test_a_poll_with_a_wrong_token_says_changed(cast, client, token):
    assert client.get(f"{deal(cast[:3]).url}poll/", {"token": token}).text == "changed"


@pytest.mark.breaks_a_plugin
@pytest.mark.parametrize("half", ["rules", "pages"])
def test_a_plugin_that_raises_pauses_its_table_and_the_page_says_so(cast, monkeypatch, half):
    table, other, client = deal(cast[:3]), deal(cast[:4], LIARS_CLUE), browser(cast[0])
    if half == "pages":
        monkeypatch.setattr("games.rulesets.double_bluff.web.pages.Pages.scene", None)
    with raising("view" if half == "rules" else "act"):
        shown = page(client.get(table.url))
        assert page(client.get(other.url)).all(id="hand")
    assert "met a fault" in shown.one(id="log").text
    assert "The clock is stopped" in shown.one(id="phase").text
    assert HAND_IN_AN_ERROR not in shown.text
    assert (table.table.status, other.table.status) == ("paused", "running")


def test_without_its_plugin_a_table_still_shows_its_log_and_result(cast):
    running, over = deal(cast[:4], LIARS_CLUE), won_by(cast[0], cast[:4])
    client = browser(cast[0])
    with uninstalled():
        assert page(client.get(running.url)).all(id="log")
        assert "Ada" in page(client.get(over.url)).one(id="result").text
        assert "not installed" in page(client.get(f"{over.url}replay/"), 409).text
        assert client.post(f"{running.url}move/", {"form": "guess"}).status_code == 409
        for path in ("/", "/tables/?show=running", "/players/1/", "/rules/"):
            page(client.get(path))
