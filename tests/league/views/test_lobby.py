from datetime import timedelta

import pytest

from league.common import pagination
from tests.dealing import deal, open_table, won_by
from tests.league.views.browsing import browser, page, tables_linked


def test_each_shelf_holds_its_own_tables(client, cast):
    waiting, running = open_table(cast[0]), deal(cast[:3])
    shelves = {"open": waiting, "running": running, "finished": won_by(cast[0], cast[:4])}
    for shelf, table in (shelves | {"nonsense": waiting}).items():
        assert tables_linked(page(client.get("/tables/", {"show": shelf}))) == [table.id]


def test_a_private_table_is_listed_only_for_its_players(cast, dealer):
    table = open_table(cast[0], private=True)
    for user, listed in ((cast[0], [table.id]), (cast[1], []), (dealer, []), (None, [])):
        assert tables_linked(page(browser(user).get("/tables/"))) == listed


@pytest.mark.parametrize(("number", "shown"), [("1", [2, 1]), ("9" * 30, [0]), ("x", [2, 1])])
def test_tables_are_paged_newest_first(client, cast, clock, monkeypatch, number, shown):
    monkeypatch.setattr(pagination, "PAGE_SIZE", 2)
    ids = []
    for host in cast[:3]:
        clock.shift(timedelta(minutes=1))
        ids.append(open_table(host).id)
    listed = tables_linked(page(client.get("/tables/", {"page": number})))
    assert listed == [ids[each] for each in shown]


def test_the_lobby_makes_no_query_for_each_table(client, cast, django_assert_num_queries):
    for host in cast:
        open_table(host)
    with django_assert_num_queries(5):
        client.get("/tables/")
