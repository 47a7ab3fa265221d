import pytest

from games.bots.turns import play_bots
from games.engine.phrases import phrase
from games.engine.registry import get_registry
from games.tables.actions import seating
from games.tables.models import Table
from games.tables.timing import pauses
from tests.dealing import DOUBLE_BLUFF, LIARS_CLUE, Dealt, open_table
from tests.games.bots.common import bots_that, practise
from tests.games.tables.common import raising
from tests.league.views.browsing import browser, page, refusal, send, tables_linked


@pytest.fixture
def ada(cast):
    return browser(cast[0])


@pytest.mark.parametrize(
    ("game", "chosen", "level"),
    [(DOUBLE_BLUFF, {}, "weak"), (LIARS_CLUE, {"level": "strong"}, "strong")],
)
def test_one_click_at_home_begins_a_private_game_and_another_abandons_it(ada, game, chosen, level):
    form = page(ada.get("/")).one(id="practice").one("form")
    action = form.one("button", formaction=f"/practice/{game}/")["formaction"]
    response = send(ada, form, chosen, action)
    table = Dealt(Table.objects.get().pk)
    assert response.url == table.url
    assert (table.table.game, table.table.private, table.table.is_practice) == (game, True, True)
    assert {sitter.bot_level for sitter in table.sight(0).players} == {"", level}

    home = page(ada.get("/"))
    assert tables_linked(home) == tables_linked(home.one(id="practising")) == [table.id]
    send(ada, home.one(id="practising").one("form"))
    assert table.table.status == "void"
    assert tables_linked(page(ada.get("/"))) == []


def test_a_bad_request_to_practise_opens_nothing(ada):
    path = f"/practice/{DOUBLE_BLUFF}/"
    assert ada.get(path).url == "/"
    assert browser().post(path).url.startswith("/accounts/login/")
    assert ada.post("/practice/snap/").status_code == 404
    assert "no such level" in page(ada.post(path, {"level": "wise"}), 422).text
    assert not Table.objects.exists()


def test_a_practice_page_has_no_clock_and_marks_its_bots(cast, ada):
    table = practise(cast[0])
    shown = page(ada.get(table.url))
    assert "No deadline" in shown.one(id="phase").text
    assert shown.one(id="live")["data-every"] == "0.5"
    assert len(shown.one(id="felt").all(**{"class": "verdict bot"})) == 4
    assert not shown.all(id="absence")
    assert shown.all("form", id="claim")
    send(ada, shown.one(id="ready"), {"ready": "yes"})
    assert page(ada.get(table.url)).one(id="duty").text == "The bots are playing."
    with bots_that():
        play_bots()
    assert "Ash #bot" in page(ada.get(table.url)).one(id="my-calls").text

    pauses.pause_table(table.id)
    shown = page(ada.get(table.url))
    assert "Paused" in shown.one(id="phase").text
    assert shown.all(id="ready") == shown.all(id="claim") == []
    send(ada, shown.one(id="practice"))
    assert table.table.status == "void"


@pytest.mark.parametrize(
    ("line", "said"), [(phrase("Be bold."), "Be bold."), (None, "Make your claim")]
)
def test_guidance_shows_in_practice_alone(cast, ada, monkeypatch, line, said):
    monkeypatch.setattr(type(get_registry().newest()[DOUBLE_BLUFF]), "guidance", lambda *_: line)
    assert page(ada.get(practise(cast[0]).url)).one(id="guidance").text == f"{said} Ask the coach"
    shared = open_table(cast[0], ranked=False, bots=1)
    seating.join_table(cast[1], shared.id)
    assert not page(ada.get(shared.url)).all(id="guidance")


@pytest.mark.breaks_a_plugin
def test_guidance_that_raises_is_logged_and_play_goes_on(cast, ada, caplog):
    table = practise(cast[0])
    with raising("guidance"):
        assert page(ada.get(table.url)).all(id="claim")
    assert (table.table.status, "raised RuntimeError" in caplog.text) == ("running", True)


@pytest.mark.breaks_a_plugin
def test_a_practice_table_that_a_fault_paused_shows_on_the_desk(cast, ada, dealer):
    table = practise(cast[0])
    with raising("view"):
        assert "Paused" in page(ada.get(table.url)).one(id="phase").text
    for path in (f"/desk{table.url}", "/desk/tables/", "/status/"):
        assert table.table.nickname in page(browser(dealer).get(path)).text


def test_a_host_asks_for_bots_on_the_form_and_fills_the_rest_at_the_table(cast, ada):
    path, terms = f"/tables/new/{DOUBLE_BLUFF}/", {"seats": 4, "pace": "brisk", "bots": 1}
    assert "only an unranked" in page(ada.post(path, terms | {"ranked": "on"}), 422).text
    table = Dealt(ada.post(path, terms).url.split("/")[-2])
    seating.join_table(cast[1], table.id)
    assert "Ash #bot" in page(ada.get("/tables/")).text
    assert not page(browser(cast[1]).get(table.url)).all(id="fill")
    assert not page(ada.get(open_table(cast[0]).url)).all(id="fill")
    form = page(ada.get(table.url)).one(id="fill")
    send(ada, form, {"level": "strong"})
    assert sorted(each.bot_level for each in table.sight(0).players) == ["", "", "strong", "weak"]
    assert "dealt" in refusal(send(ada, form), 409)
