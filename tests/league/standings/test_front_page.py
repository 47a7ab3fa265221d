import pytest

from tests.dealing import deal, won_by
from tests.league.views.browsing import browser, page, tables_linked


def rows(client):
    body = page(client.get("/standings/")).one(id="standings").one("tbody")
    return [
        (row.all("td")[0].text, row.one("bdi").text, row.all("td")[-1].text)
        for row in body.all("tr")
    ]


def figures(shown):
    """Chips, rank, games and wins."""
    return [figure.text for figure in shown.all("dd")[:4]]


def test_equal_chips_share_a_rank(cast, client):
    for winner in (cast[2], cast[2], cast[1], cast[0]):
        won_by(winner, cast[:4])
    won_by(cast[4], cast[1:], ranked=False)
    assert rows(client) == [
        ("1", "Cleo", "10"),
        ("2", "Ada", "5"),
        ("2", "Ben", "5"),
        ("4", "Dev", "0"),
    ]


def test_empty_standings_say_why(client, db):
    assert "No ranked game has finished" in page(client.get("/standings/")).text


def test_a_players_page_has_their_figures_tables_and_results(cast, client):
    over, running = won_by(cast[1], cast[:4]), deal(cast[:3])
    deal(cast[2:])
    shown = page(client.get("/players/2/"))
    assert (shown.one("h1").text, figures(shown)) == ("Ben", ["5", "1", "1", "1"])
    assert tables_linked(shown) == [running.id, over.id]


def test_a_players_private_tables_show_only_to_those_who_sat_there(cast, dealer):
    over, running = won_by(cast[0], cast[:4], private=True), deal(cast[:3], private=True)
    seen = {cast[1]: [running.id, over.id], cast[3]: [over.id], cast[4]: [], dealer: [], None: []}
    for viewer, tables in seen.items():
        shown = page(browser(viewer).get("/players/1/"))
        assert (tables_linked(shown), figures(shown)) == (tables, ["5", "1", "0", "0"])


@pytest.mark.parametrize("number", ["0", "77", "9" * 30])
def test_an_unknown_gambler_has_no_page(client, cast, number):
    assert client.get(f"/players/{number}/").status_code == 404
