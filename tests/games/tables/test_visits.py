from games.tables import news, revisions
from games.tables.actions import substitution
from games.tables.locks import lock_table
from tests.dealing import LIARS_CLUE, deal
from tests.games.tables.common import HOUR, MINUTE
from tests.statements import noting_sql


def look(table, seat):
    sight = table.sight(seat)
    return [event.kind for event in news.record_visit(sight, sight.events())]


def test_what_happened_while_i_was_away_is_news_and_a_reload_keeps_it(cast, clock):
    table = deal(cast[:4], LIARS_CLUE)
    look(table, 1)
    table.ask(0)
    clock.shift(HOUR)
    assert look(table, 1) == ["answer"]
    clock.shift(MINUTE)
    assert look(table, 1) == ["answer"]
    clock.shift(HOUR)
    assert look(table, 1) == []


def test_nothing_is_news_to_someone_who_has_not_left(cast, clock):
    table = deal(cast[:4], LIARS_CLUE)
    for seat in range(3):
        assert look(table, 3) == []
        clock.shift(HOUR)
        table.ask(seat)
        clock.shift(MINUTE / 2)


def test_nothing_is_news_to_a_spectator_or_from_before_a_substitute_sat_down(cast, clock):
    table = deal(cast[:4], LIARS_CLUE)
    table.ask(0)
    clock.shift(HOUR)
    with lock_table(table.id) as locked:
        substitution.hand_over_seat(locked, table.players[2], cast[4])
    assert (look(table, None), look(table, 2)) == ([], [])


def test_a_look_at_what_was_seen_already_writes_nothing(cast, clock):
    table = deal(cast[:3])
    look(table, 0)
    table.claim(0, 1)
    clock.shift(HOUR)
    with noting_sql() as queries:
        look(table, 0)
    assert {query.split()[0] for query in queries} == {"SELECT"}


def test_a_visit_refreshes_nobodys_page(cast):
    table = deal(cast[:3])
    tokens = [revisions.make_token(table.sight(seat)) for seat in (0, 1, None)]
    look(table, 0)
    assert all(revisions.is_current(table.id, token) for token in tokens)


def headline(table, seat):
    sight = table.sight(seat)
    return news.write_headlines(sight.mine.user_id, [sight])[table.id]


def test_a_headline_keeps_a_reveal_until_it_is_seen_and_then_leads_with_my_setback(cast, clock):
    table = deal(cast[:4])
    table.claim(0, 1, 2, 3)
    table.expire(clock)
    for other in (0, 2, 3):
        table.vote(1, other)
    table.expire(clock)
    assert headline(table, 0) == "A reveal is waiting for you."
    look(table, 0)
    look(table, 1)
    assert headline(table, 0).startswith("You made no call on")
    assert headline(table, 1).endswith("told the truth.")
