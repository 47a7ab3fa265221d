"""Two leagues that differ only in what a viewer may not know look the same to that viewer."""

import logging
from functools import partial

import pytest
from django.middleware.clickjacking import XFrameOptionsMiddleware
from django.urls import path

from games.engine.events import DEALER
from games.notices import digest
from games.rulesets.double_bluff.view import build_view
from games.tables import access, revisions
from games.tables.actions import play
from games.tables.models import Input, Occupancy, Table
from league import urls
from league.views.table.table_page import TablePage
from tests.promises import unknowns
from tests.promises.league import SCENES, SEATED, VIEWERS, League
from tests.promises.routes import AT_A_TABLE, EVERY_ROUTE, LISTS, url_map
from tests.promises.twins import Leak, Watcher

pytestmark = pytest.mark.django_db

PRIVATE = "privateprivate22"
TAPS = {name: AT_A_TABLE[name] for name in ("table", "move", "ready", "notes", "talk")}


@pytest.fixture
def watch(caplog, client):
    return lambda league, kind: Watcher(league, kind, caplog, client)


def change_everything(league, viewer):
    unknowns.change_the_table(league.table, viewer)
    unknowns.meet_in_private(league.members_but(viewer), PRIVATE)


def test_every_route_is_listed_with_how_to_call_it():
    assert url_map().keys() - EVERY_ROUTE.keys() == set()
    assert EVERY_ROUTE.keys() - url_map().keys() == set()


def test_a_new_route_is_noticed():
    routes = [*urls.urlpatterns, path("peek/", print, name="peek")]
    assert url_map(routes).keys() - EVERY_ROUTE.keys() == {"peek"}


@pytest.mark.parametrize("kind", VIEWERS)
@pytest.mark.slow
def test_no_route_tells_a_secret_or_that_a_private_table_exists(watch, kind):
    league = League("calls")
    watcher = watch(league, kind)
    requests = [
        *watcher.requests(EVERY_ROUTE),
        *watcher.requests(AT_A_TABLE, by=["token"], table_id=PRIVATE),
        *watcher.requests({"lobby": LISTS["lobby"]}, shelf="open"),
        *watcher.requests({"lobby": LISTS["lobby"]}, shelf="finished"),
    ]
    got = watcher.compare(requests, partial(change_everything, league, watcher.user))
    moves = {answer[:3] for what, answer in got.items() if "/move" in what and "'lie'" in what}
    assert moves == ({"200", "302", "404"} if kind in SEATED else set())


@pytest.mark.parametrize("scene", SCENES)
@pytest.mark.slow
def test_no_phase_tells_any_viewer_a_secret(watch, scene):
    league, turn = League(scene), [*SCENES].index(scene)
    for number, kind in enumerate(VIEWERS, start=turn):
        watcher = watch(league, kind)
        requests = watcher.requests(AT_A_TABLE | LISTS, by=[("cookie", "token")[number % 2]])
        requests += watcher.scripted(TAPS)
        # Everyone reads. The player also sends every form, and the others take turns to.
        if kind != "player" and number % len(VIEWERS):
            requests = [request for request in requests if request[1] == "GET"]
        watcher.compare(requests, partial(unknowns.change_the_table, league.table, watcher.user))


@pytest.mark.slow
class TestAPlantedLeakIsSeen:
    @pytest.fixture
    def look(self, watch):
        league = League("claims")

        def look(*routes):
            watcher = watch(league, "player")
            requests = watcher.requests({name: EVERY_ROUTE[name] for name in routes})
            watcher.compare(requests, partial(change_everything, league, watcher.user))

        return look

    def test_in_a_body(self, look, monkeypatch):
        def with_every_secret(state, viewer):
            return build_view(state, viewer).but(secrets=build_view(state, DEALER).secrets)

        monkeypatch.setattr("games.rulesets.double_bluff.ruleset.build_view", with_every_secret)
        with pytest.raises(Leak, match=r"(?s)GET /api/v1/tables/.*\n- .*\n\+ "):
            look("api:read_table")

    def test_in_a_header(self, look, monkeypatch):
        def count_the_ready(*_arguments):
            return str(Occupancy.objects.filter(ready=True).count())

        monkeypatch.setattr(XFrameOptionsMiddleware, "get_xframe_options_value", count_the_ready)
        with pytest.raises(Leak, match="X-Frame-Options"):
            look("health")

    def test_in_a_status(self, look, monkeypatch):
        monkeypatch.setattr(revisions, "is_current", lambda *_: not Input.objects.exists())
        with pytest.raises(Leak, match="poll"):
            look("poll")

    def test_in_which_regions_an_update_brings(self, watch, monkeypatch):
        league = League("claims")
        watcher = watch(league, "player")
        monkeypatch.setattr(TablePage, "people", property(lambda _: Input.objects.count()))
        requests = watcher.scripted({"table": TAPS["table"]})
        with pytest.raises(Leak, match=r"(?s)by script.*hx-target"):
            watcher.compare(requests, partial(change_everything, league, watcher.user))

    def test_in_a_list(self, look, monkeypatch):
        monkeypatch.setattr(access, "count_visible", lambda _user: Table.objects.count())
        with pytest.raises(Leak, match="GET /api/v1/tables"):
            look("api:list_tables")

    def test_in_a_mail(self, look, monkeypatch):
        monkeypatch.setattr(digest.News, "headline", property(lambda _: Input.objects.count()))
        with pytest.raises(Leak, match="reminder"):
            look()

    def test_in_the_log(self, look, monkeypatch):
        store = play.store_step

        def store_aloud(held, game, mover=None):
            logging.getLogger("games").warning("%s has moved", mover)
            store(held, game, mover)

        monkeypatch.setattr(play, "store_step", store_aloud)
        with pytest.raises(Leak, match="has moved"):
            look()
