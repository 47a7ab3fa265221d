import pytest
from django.db import connection

from games.tables import access, revisions
from games.tables.actions import seating
from games.tables.timing import pauses
from games.talk import posts
from tests.dealing import LIARS_CLUE, deal, open_table, save_notes
from tests.games.tables.common import all_that_shows

VIEWERS = (0, 1, 2, None)


@pytest.fixture
def table(cast):
    return deal(cast[:3], pace="brisk")


def refreshed_by(table, action):
    tokens = {seat: revisions.make_token(table.sight(seat)) for seat in VIEWERS}
    action()
    return tuple(seat for seat in VIEWERS if not revisions.is_current(table.id, tokens[seat]))


def test_after_a_vote_and_a_ready_nothing_that_another_can_fetch_has_changed(table, clock):
    table.claim(0, 1, 2)
    table.expire(clock)

    def fetched():
        sights = [table.sight(seat) for seat in (1, 2, None)]
        return [(all_that_shows(sight), revisions.make_token(sight)) for sight in sights]

    before = fetched()
    assert refreshed_by(table, lambda: table.vote(0, on=1)) == (0,)
    assert refreshed_by(table, lambda: table.vote(0, on=2)) == (0,)
    assert refreshed_by(table, lambda: table.ready(0)) == (0,)
    assert fetched() == before


def test_sealed_moves_notes_and_diaries_refresh_only_their_owners_page(cast):
    table = deal(cast[:4], LIARS_CLUE, options={"sealed": True})
    player = table.players[0]
    assert refreshed_by(table, lambda: table.ask(0)) == (0,)
    assert refreshed_by(table, lambda: table.guess(0)) == (0,)
    assert refreshed_by(table, lambda: save_notes(player, table.id, {})) == (0,)
    assert refreshed_by(table, lambda: posts.post_to_diary(player, table.id, "Hm.")) == (0,)


def test_a_public_change_refreshes_every_page(table, clock):
    assert refreshed_by(table, lambda: table.expire(clock)) == VIEWERS
    assert refreshed_by(table, lambda: posts.post_talk(table.players[0], table.id, "Hi")) == VIEWERS
    assert refreshed_by(table, lambda: pauses.pause_table(table.id)) == VIEWERS
    assert refreshed_by(table, lambda: pauses.resume_table(table.id)) == VIEWERS


@pytest.mark.parametrize("action", [seating.join_table, seating.leave_table])
def test_coming_and_going_refresh_an_open_table(cast, action):
    table = open_table(cast[0], seats=5)
    seating.join_table(cast[1], table.id)
    token = revisions.make_token(table.sight(None))
    action(cast[2 if action is seating.join_table else 1], table.id)
    assert not revisions.is_current(table.id, token)


def test_a_poll_takes_one_query(table, django_assert_num_queries):
    token = revisions.make_token(table.sight(0))
    with django_assert_num_queries(1):
        assert revisions.is_current(table.id, token)


def test_a_token_is_good_only_for_its_own_table_and_viewer(cast, table):
    token = revisions.make_token(table.sight(0))
    for_another = f"{table.players[1].pk}.{token.partition('.')[2]}"
    for forged in (for_another, "", "1.2.3", "\0"):
        assert not revisions.is_current(table.id, forged)
    assert not revisions.is_current(deal(cast[:3]).id, token)


def test_a_page_read_while_its_viewer_moves_in_another_tab_is_out_of_date(table):
    player, waiting = table.players[0], [lambda: table.claim(0)]

    def move_between_the_queries(execute, sql, *rest):
        if sql.startswith("SELECT o.*") and waiting:
            waiting.pop()()
        return execute(sql, *rest)

    with connection.execute_wrapper(move_between_the_queries):
        sight = access.get_visible_table(player, table.id)
    assert (waiting, sight.view.claim) == ([], None)
    assert not revisions.is_current(table.id, revisions.make_token(sight))
