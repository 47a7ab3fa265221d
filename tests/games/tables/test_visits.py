from games.tables import revisions
from games.tables.revisions import record_visit
from tests.dealing import deal
from tests.games.tables.common import HOUR, MINUTE


def test_what_happened_since_the_last_visit_is_news_and_a_reload_keeps_it(cast, clock):
    table = deal(cast[:3])
    assert record_visit(table.sight(0), 2) == 0
    clock.shift(HOUR)
    assert record_visit(table.sight(0), 5) == 2
    clock.shift(MINUTE)
    assert record_visit(table.sight(0), 6) == 2
    clock.shift(HOUR)
    assert record_visit(table.sight(0), 6) == 6
    assert record_visit(table.sight(1), 6) == 0


def test_nothing_is_news_to_a_spectator(cast):
    assert record_visit(deal(cast[:3]).sight(None), 4) == 4


def test_a_visit_refreshes_nobodys_page(cast):
    table = deal(cast[:3])
    tokens = [revisions.make_token(table.sight(seat)) for seat in (0, 1, None)]
    record_visit(table.sight(0), 2)
    assert all(revisions.is_current(table.id, token) for token in tokens)
