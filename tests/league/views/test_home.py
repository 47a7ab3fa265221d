from datetime import timedelta

from games.tables.timing import pauses
from tests.dealing import deal, open_table, won_by
from tests.league.views.browsing import browser, page, tables_linked


def test_a_visitor_is_shown_both_games_and_how_to_join(client, db):
    home = page(client.get("/"))
    assert home.all("a", href="/accounts/signup/")
    assert "Double Bluff" in home.text
    assert "Liar's Clue" in home.text


def test_a_newcomer_is_told_their_gambler_number(cast):
    assert "gambler #02" in page(browser(cast[1]).get("/")).text


def test_the_tables_that_wait_come_first_with_the_most_urgent_on_top(cast, clock):
    ada = cast[0]
    finished, unfilled, done = won_by(ada, cast[:4]), open_table(ada), deal(cast[:3])
    done.claim(done.players.index(ada))
    later = deal(cast[:3])
    clock.shift(timedelta(hours=1))
    urgent = deal(cast[:3], pace="live")
    others = deal(cast[1:4])
    home = page(browser(ada).get("/"))
    listed = tables_linked(home)
    assert listed[:2] == tables_linked(home.one(id="owed")) == [urgent.id, later.id]
    assert ({*listed[2:4]}, listed[4:]) == ({unfilled.id, done.id}, [finished.id, others.id])
    assert home.one("title").text.startswith("(2) ")
    assert "Make your claim 4 min 0 s" in home.one(id="owed").text


def test_a_paused_table_waits_for_nobody(cast):
    table = deal(cast[:3])
    pauses.pause_table(table.id)
    home = page(browser(cast[0]).get("/"))
    assert (home.all(id="owed"), tables_linked(home)) == ([], [table.id])


def test_each_game_has_a_rules_page(client, db):
    for game in ("double-bluff", "liars-clue"):
        assert page(client.get("/rules/")).all("a", href=f"/rules/{game}/")
        assert page(client.get(f"/rules/{game}/")).all("a", href=f"/tables/new/{game}/")
    assert client.get("/rules/snap/").status_code == 404


def test_the_manifests_icons_exist(client, db):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    for icon in icons:
        assert b"".join(client.get(icon["src"]).streaming_content).startswith(b"\x89PNG")
