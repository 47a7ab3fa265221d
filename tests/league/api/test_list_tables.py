import pytest

from tests.dealing import LIARS_CLUE, deal, open_table, won_by
from tests.league.api.calling import answer


def ids(page):
    return [table["id"] for table in page["items"]]


def test_tables_are_listed_newest_first_and_paged(visitor, cast, clock):
    opened = []
    for host in cast:
        clock.shift(1)
        opened.insert(0, open_table(host).id)
    assert ids(answer(visitor.get("/tables"))) == opened
    page = answer(visitor.get("/tables", limit=2, offset=1))
    assert (ids(page), page["count"]) == (opened[1:3], 5)
    assert answer(visitor.get("/tables", offset=5)) == {"items": [], "count": 5}


def test_a_private_table_is_listed_and_counted_for_its_players_alone(hidden, ada, olga, visitor):
    assert ids(answer(ada.get("/tables"))) == [hidden.id]
    for stranger in (olga, visitor):
        assert answer(stranger.get("/tables")) == {"items": [], "count": 0}


def test_an_item_is_the_table_as_that_caller_sees_it(bluff, ada, visitor):
    for caller in (ada, visitor):
        assert answer(caller.get("/tables"))["items"] == [caller.look(bluff)]


@pytest.mark.parametrize("each", [1, 4])
def test_the_list_takes_six_queries_however_long_it_is(ada, cast, each, django_assert_num_queries):
    for _round in range(each):
        open_table(cast[0], private=True)
        deal(cast[:3])
        deal(cast[1:], LIARS_CLUE)
        won_by(cast[0], cast[:4])
    with django_assert_num_queries(6):
        assert len(answer(ada.get("/tables"))["items"]) == 4 * each
