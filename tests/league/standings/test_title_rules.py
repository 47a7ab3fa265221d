"""A season that goes by the best results, and one that leads to play-offs."""

import pytest

from games.exceptions import Illegal
from league.standings import bookings, ledger, seasons
from league.standings.models import Season
from league.standings.scope import Scope
from league.standings.seasons import Title
from tests.league.standings.common import MARCH, imported, march, night_won_by, take_back
from tests.league.views.browsing import browser, page
from tests.refusals import refused

pytestmark = pytest.mark.django_db


def race(season):
    return [(line.username, line.score) for line in ledger.list_title_race(Scope(season))]


def test_only_the_best_results_count_with_every_correction(cast, dealer, client):
    season, (ada, ben, *_others) = march(title=Title("best", 2)), cast
    for player, results in {ada: (3, 3, 3, 3), ben: (5, 2)}.items():
        for chips in results:
            imported(player, chips)
    take_back(pk=imported(ada, 9).pk)
    assert race(season) == [("Ben", 7), ("Ada", 6)]
    shown = page(client.get(season.get_absolute_url()))
    assert "Best 2" in shown.one("thead").text
    assert "6of 12" in shown.one("tbody").text
    assert shown.one(id="leaders").text == "★ In the lead: Ben"
    for order, first in {"chips": ("Ada", 12), "title": ("Ben", 7)}.items():
        line = client.get(f"/api/v1/standings?season=march&order={order}").json()["items"][0]
        assert line == {"rank": 1, "player": first[0], "chips": first[1]}

    bookings.correct_chips(dealer, ben, -2, "A penalty")
    night_won_by(ben, cast[1:], private=True)
    assert race(season)[:2] == [("Ada", 6), ("Ben", 5)]
    assert [*seasons.close_season(None, season, early=True).champions.all()] == [ada]
    sheet = client.get("/standings/export/?season=march").context["sheet"]
    assert (sheet.header[-1], sheet.rows[0][-1]) == ("Best 2", 6)


def test_a_change_of_rule_at_the_desk_adds_the_season_up_again(cast, dealer):
    season, client = march(), browser(dealer)
    for chips in (1, 4):
        imported(cast[0], chips)
    path = "/desk/seasons/march/"
    form = page(client.get(path)).one("main").all("form")[0].fields | {"action": "edit"}
    assert "how many results" in client.post(path, form | {"title_rule": "best"}).text
    for rule, score in (("best", 4), ("chips", 5)):
        client.post(path, form | {"title_rule": rule, "title_number": 1})
        assert race(Season.objects.get(pk=season.pk)) == [("Ada", score)]


@pytest.mark.parametrize("title", [Title("best", 0), Title("play-offs", 1), Title("play-offs", 65)])
def test_a_rule_needs_its_number(title):
    with refused(Illegal, "title_number"):
        seasons.create_season(None, "March", *MARCH, title=title)


def test_the_qualifying_line_is_drawn_and_equals_are_listed_by_lot(cast, client):
    season = march(title=Title("play-offs", 3))
    for player in cast:
        imported(player, 9 if player == cast[4] else 5)
    rows = page(client.get(season.get_absolute_url())).one("tbody").all("tr")
    assert [row.all("td")[0].text for row in rows] == [
        *("1", "2", "2", "The top 3 reach the play-offs", "2", "2")
    ]
    orders = set()
    for season.lot in (1, 500_002, ledger.LOTS - 1):
        orders.add(tuple(race(season)))
    assert len(orders) == 3
    assert not seasons.close_season(None, season, early=True).champions.exists()
