from datetime import timedelta

import pytest
from django.core.cache import caches

from games.moderation.models import HouseRules
from league.home import news
from league.standings import seasons
from tests.dealing import deal
from tests.league.nights.common import schedule
from tests.league.standings.common import APRIL, imported, march, noon
from tests.league.views.browsing import browser, page, tables_linked
from tests.promises.test_flat_cost import queries


@pytest.fixture
def kept(settings):
    settings.FRONT_PAGE_SECONDS = 10
    yield
    caches["template_fragments"].clear()


def test_visitors_and_members_see_the_league_and_own_moves_come_first(cast, dealer, client, clock):
    season = march()
    imported(cast[1], 9)
    clock.move_to(noon(4, 2))
    seasons.close_season(dealer, season)
    seasons.create_season(dealer, "April", *APRIL)
    imported(cast[2], 4)
    schedule(dealer, day=noon(4, 5).date())
    news.publish_post(dealer, "Finals", "On Friday.")
    own, others = deal(cast[:3]), deal(cast[1:4])
    deal(cast[1:4], private=True)

    visitors, adas = page(client.get("/")), page(browser(cast[0]).get("/"))
    for home, first in ((visitors, "try"), (adas, "owed")):
        parts = [each.attributes.get("id") for each in home.all()]
        assert parts.index(first) < min(map(parts.index, ["news", "next-night", "leaders"]))
        assert "April" in home.one(id="leaders").text
        assert [each.text for each in home.one(id="leaders").all("li")] == ["1Cleo4 chips"]
        assert home.one(id="champions").one("li").text == "★ BenMarch"
    assert {*tables_linked(visitors)} == {own.id, others.id}
    assert tables_linked(adas.one(id="to-watch")) == [others.id]


def test_a_visitor_reads_the_nights_hour_in_the_leagues_zone(dealer, client):
    HouseRules.objects.create(pk=1, time_zone="Asia/Tokyo")
    schedule(dealer)
    assert "20:00 JST" in page(client.get("/")).one(id="next-night").text


def test_an_empty_league_shows_no_empty_section(client, db):
    ids = {each.attributes.get("id") for each in page(client.get("/")).all()}
    assert not ids & {"news", "next-night", "leaders", "champions", "to-watch"}


def test_pins_never_hide_the_newest_post(dealer, client):
    for title in "ABCDE":
        news.publish_post(dealer, title, "Text", is_pinned=title < "E")
    shown = page(client.get("/")).one(id="news").all("strong")
    assert [each.text for each in shown] == [*"DCBE"]


def test_it_is_kept_for_seconds_at_no_cost_but_a_dealer_sees_it_afresh(kept, dealer, client, clock):
    client.get("/")
    news.publish_post(dealer, "Finals", "On Friday.")
    with queries() as made:
        assert not page(client.get("/")).all(id="news")
    assert made == []
    assert page(browser(dealer).get("/")).all(id="news")
    clock.shift(timedelta(seconds=10))
    assert page(client.get("/")).all(id="news")
