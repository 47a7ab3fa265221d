import pytest
from django.test import Client

from games.moderation import tables
from games.rulesets.liars_clue.web.pages import Pages
from games.tables.rendering import cards
from games.tables.timing import pauses
from games.talk import posts
from league.transfer.personal_data import delete_member
from tests.dealing import LIARS_CLUE, deal, won_by
from tests.games.tables.common import HOUR, log, time_left


def browser(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def table(cast):
    return deal(cast[:3])


def use(user, table, action, reason="Why", **fields):
    form = {f"{action}-{name}": value for name, value in (fields | {"reason": reason}).items()}
    return browser(user).post(
        f"/desk{table.url if table else '/tables/'}", form | {"action": action}
    )


def test_the_table_links_to_the_desk_for_those_who_may_use_it(cast, table, dealer, outsider):
    def offered(user):
        client = browser(user)
        is_linked = f"/desk{table.url}" in client.get(table.url).text
        return is_linked, client.get(f"/desk{table.url}").status_code

    cast[0].is_staff = True
    cast[0].save()
    assert [*map(offered, (dealer, cast[0], outsider))] == [(True, 200), *[(False, 403)] * 2]
    assert browser(outsider).get("/desk/tables/nothing/").status_code == 403
    assert browser(outsider).get("/desk/tables/").status_code == 403
    other = deal(cast[:3])
    use(dealer, table, "name", member="olga")
    assert offered(outsider) == (True, 200)
    listed = browser(outsider).get("/desk/tables/").text
    assert (table.id in listed, other.id in listed) == (True, False)
    assert use(outsider, None, "pause").status_code == 403


def test_each_form_does_its_work(cast, table, dealer, outsider):
    delete_member(cast[0])
    for at in (table, None):
        use(dealer, at, "pause")
        use(dealer, at, "extend", length=2, unit="hours")
        assert table.table.status == "paused"
        use(dealer, at, "resume")
    use(dealer, table, "replace", leaver=cast[0].gambler, substitute="OLGA")
    assert (time_left(table), outsider in table.players) == (52 * HOUR, True)
    use(dealer, table, "void", "<b>{oops}</b>")
    shown = browser(outsider).get(table.url).text
    assert "hands stay closed" in shown
    assert "&lt;b&gt;{oops}&lt;/b&gt;" in shown
    assert browser(outsider).get(f"{table.url}replay/").status_code == 409


@pytest.mark.parametrize(
    ("action", "fields", "status", "said"),
    [
        ("replace", {"leaver": "Ada", "substitute": "Nemo"}, 422, "No member is called Nemo"),
        ("replace", {"leaver": "Ada", "substitute": "Ben"}, 409, "knows a hand"),
        ("extend", {"length": 9999, "unit": "days"}, 422, "to 30 days"),
        ("extend", {"length": "soon"}, 422, "whole number"),
        ("resume", {}, 409, "not paused"),
    ],
)
def test_a_refusal_says_why_and_keeps_the_reason(table, dealer, action, fields, status, said):
    before, shown = log(table), use(dealer, table, action, "Flu all week", **fields)
    assert (shown.status_code, said in shown.text) == (status, True)
    assert ("Flu all week" in shown.text, log(table)) == (True, before)


def test_a_look_shows_hands_and_pending_moves_and_diaries_only_if_asked(cast, table, dealer):
    table.claim(0)
    posts.post_to_diary(cast[0], table.id, "I am bluffing")
    hand = "".join(map(cards.render_face, table.view(1).hand))
    assert hand not in browser(dealer).get(f"/desk{table.url}", {"action": "look"}).text
    shown = use(dealer, table, "look").text
    assert (hand in shown, "highest" in shown, "I am bluffing" in shown) == (True, True, False)
    assert "I am bluffing" in use(dealer, table, "look", diaries="on").text
    assert ["diary" in said for said in log(table, "looked")] == [False, True]


def test_a_look_shows_sealed_moves_and_needs_no_template(cast, dealer, monkeypatch):
    table = deal(cast[:4], LIARS_CLUE, options={"sealed": True})
    table.ask(0)
    table.guess(1)
    shown = use(dealer, table, "look").text
    assert ("has sealed a guess" in shown, "There are none" in shown) == (True, False)
    monkeypatch.setattr(Pages, "folder", "no_templates")
    assert cards.render_inline(table.view(2).hand[0]) in use(dealer, table, "look").text


def test_a_private_table_is_found_by_name_and_shows_only_its_players(cast, dealer):
    table, other, client = deal(cast[:3], private=True), deal(cast[2:]), browser(dealer)
    posts.post_talk(cast[0], table.id, "Between us")
    for find in ("ada", table.id[:6].upper()):
        listed = client.get("/desk/tables/", {"find": find}).text
        assert (table.id in listed, other.id in listed, ">Ben<" in listed) == (True, False, False)
    shown = client.get(f"/desk{table.url}").text
    assert ("Ben" in shown, "Between us" in shown) == (True, False)
    assert client.get(table.url).status_code == 404


def test_the_list_makes_no_query_for_each_table(cast, dealer, django_assert_max_num_queries):
    client = browser(dealer)
    for _table in range(8):
        deal(cast[:3])
    with django_assert_max_num_queries(10):
        assert client.get("/desk/tables/").status_code == 200


def test_a_finished_game_that_is_void_says_so_and_keeps_its_replay(cast, dealer, client):
    table = won_by(cast[0], cast[:4])
    tables.void_table(dealer, table.id, "Collusion")
    assert "chips are taken back" in client.get(table.url).text
    assert client.get(f"{table.url}replay/").status_code == 200


def test_resuming_from_the_status_page_is_logged(table, dealer):
    pauses.pause_table(table.id, "KeyError")
    browser(dealer).post(f"{table.url}resume/")
    assert log(table, "resumed") == ["Dealer Dot: Resumed play, with the time that was left."]
