import pickle
from random import Random

import pytest

from games.exceptions import Conflict, NotFound
from games.tables import access, history
from games.tables.actions import play
from games.tables.models import Occupancy, Snapshot
from games.tables.timing import pauses
from tests.dealing import DOUBLE_BLUFF, LIARS_CLUE, VISITOR, deal, open_table
from tests.games.tables.common import all_that_shows, log
from tests.refusals import refused


def test_just_after_the_deal_a_seat_finds_no_other_hand_and_the_record_is_refused(cast):
    table = deal(cast[:4], LIARS_CLUE)
    sight, deal_ = table.sight(1), table.game.state.deal
    shown = repr((all_that_shows(sight), sight, [event.sentence for event in sight.events()]))
    others = [*deal_.hands[0], *deal_.hands[2], *deal_.hands[3], *deal_.hidden]
    assert [card for card in (*others, *deal_.hands[1]) if f"'{card}'" in shown] == [
        *deal_.hands[1]
    ]
    assert table.game.secret.hex() not in shown
    with refused(Conflict, "not_finished"):
        history.build_record(sight)


def test_a_player_who_signs_out_sees_nothing_that_any_seat_could_not(cast):
    table = deal(cast[:4], LIARS_CLUE)
    table.guess(2, right=False)
    visitor = table.sight(None)
    assert (visitor.mine, visitor.view.hand, visitor.view.wrong_guess) == (None, None, None)
    public = visitor.view.model_dump(exclude_none=True).items()
    for seat in range(4):
        assert public <= table.view(seat).model_dump().items()
        assert set(log(table)) <= set(log(table, seat=seat))


def test_a_dealer_sees_what_a_visitor_sees(cast, dealer):
    table = deal(cast[:3])
    assert all_that_shows(access.get_visible_table(dealer, table.id)) == all_that_shows(
        table.sight(None)
    )
    with pytest.raises(NotFound):
        access.get_visible_table(dealer, deal(cast[:3], private=True).id)


def test_events_are_numbered_without_gaps_for_each_viewer(cast):
    table = deal(cast[:4], LIARS_CLUE)
    table.guess(2, right=False)
    table.ask(0)
    guesser, other = table.sight(2), table.sight(1)
    assert guesser.event_count() == other.event_count() + 2
    assert [event.private for event in guesser.events()].count(True) == 2
    for sight in (guesser, other):
        assert [event.number for event in sight.events()] == [*range(1, sight.event_count() + 1)]
        assert sight.events(offset=1, limit=2) == sight.events()[1:3]


def test_a_name_is_text_in_an_events_html(cast):
    table = deal(cast[:4], LIARS_CLUE)
    asker = table.players[0]
    asker.username = "<b>{x}</b>"
    asker.save()
    table.ask(0)
    event = table.sight(None).events()[-1]
    assert "<b>{x}</b>" in event.text
    assert "&lt;b&gt;{x}&lt;/b&gt;" in event.html


@pytest.mark.parametrize("table_id", ["nowhere", "", "\0", "\ud800"], ids=ascii)
def test_an_id_that_no_table_has_is_unknown(db, table_id):
    with pytest.raises(NotFound):
        access.get_visible_table(VISITOR, table_id)


def test_a_private_table_is_in_no_outsiders_list(cast, outsider):
    public, private = open_table(cast[0]).table, open_table(cast[0], private=True).table
    assert {*access.list_visible(cast[0])} == {public, private}
    for viewer in (outsider, VISITOR):
        assert [*access.list_visible(viewer)] == [public]
        assert [each.table for each in access.get_visible_tables(viewer, [private, public])] == [
            public
        ]


def test_the_count_of_visible_tables_is_that_of_their_list(cast, dealer, outsider):
    for private in (False, True):
        open_table(cast[0], private=private)
        deal(cast[:3], private=private)
        open_table(dealer, private=private, by_dealer=True, players=[])
    counts = {VISITOR: (3, 2), outsider: (3, 2), cast[0]: (5, 3), cast[1]: (4, 2), dealer: (4, 3)}
    for viewer, (every, undealt) in counts.items():
        listed = access.list_visible(viewer)
        assert access.count_visible(viewer) == listed.count() == every
        assert access.count_visible(viewer, ["open"]) == listed.filter(status="open").count()
        assert access.count_visible(viewer, ["open"]) == undealt


def test_any_number_of_tables_are_read_in_two_queries(cast, django_assert_num_queries):
    tables = [deal(cast[:3]).table for _table in range(3)]
    with django_assert_num_queries(2):
        sights = access.get_visible_tables(cast[0], tables)
        assert [sight.table for sight in sights if sight.view.hand and sight.players] == tables


def test_the_tables_that_wait_for_a_member_come_most_urgent_first(cast):
    slow, quick = deal(cast[:3]), deal(cast[:3], pace="live")
    done, paused = deal(cast[:3]), deal(cast[:3])
    done.claim(done.players.index(cast[0]))
    pauses.pause_table(paused.id)
    assert [*access.list_waiting_for(cast[0])] == [quick.table, slow.table]
    assert access.list_seated_at(cast[0]).count() == 4


def test_a_phase_that_closes_in_the_midst_of_a_read_does_not_mix_with_the_last(cast, monkeypatch):
    table = deal(cast[:3], pace="brisk")
    table.claim(0, 1, 2)
    table.ready(0, 1)
    viewer, list_at = table.players[0], Occupancy.list_at

    def close_first(table_ids):
        monkeypatch.setattr(Occupancy, "list_at", list_at)
        table.ready(2)
        return list_at(table_ids)

    monkeypatch.setattr(Occupancy, "list_at", close_first)
    sight = access.get_visible_table(viewer, table.id)
    assert table.key == "1-bluff"
    assert (sight.table.phase.key, sight.todo, sight.ready) == ("1-claim", False, True)


def test_nothing_that_a_template_is_given_leads_to_the_tables_secrets(cast):
    table = deal(cast[:4], LIARS_CLUE)
    asker, stored = table.players[0], Snapshot.objects.get()
    ask = {"type": "ask", "seat": 1, "question": {"any": ["QD"]}}
    locked = play.submit_moves(asker, table.id, table.key, [ask])
    for sight in (table.sight(0), access.get_visible_table(asker, table.id, locked=locked)):
        assert sight.view.hand
        reachable = pickle.dumps((sight.table, sight.mine, sight.sitters))
        for secret in (stored.secret, stored.invitation, "hidden"):
            assert secret.encode() not in reachable
            assert secret.encode() in pickle.dumps(stored)


@pytest.mark.parametrize("game", [DOUBLE_BLUFF, LIARS_CLUE])
def test_the_answer_to_a_move_needs_no_query_and_is_what_a_new_read_gives(
    cast, clock, game, django_assert_num_queries
):
    def shown(sight):
        fields = [
            {field.name: field.value_from_object(row) for field in row._meta.fields}
            for row in (sight.table, sight.mine)
        ]
        return fields, sight.sitters, sight.deadline, sight.invitation, sight.secret, sight.view

    table, random = deal(cast[:4], game), Random(1)
    for _step in range(12):
        if not (played := table.game).todo:
            table.expire(clock)
            continue
        seat = played.todo[0]
        user, move = table.players[seat], played.ruleset.random_move(played.view(seat), random)
        locked = play.submit_moves(user, table.id, table.key, [move.as_json()])
        with django_assert_num_queries(0):
            answer = shown(access.get_visible_table(user, table.id, locked=locked))
        assert answer == shown(table.sight(seat))
        if table.table.result:
            break


def test_a_private_table_is_refused_to_an_outsider_even_from_its_lock(cast, outsider):
    table = deal(cast[:3], private=True)
    locked = play.submit_moves(cast[0], table.id, table.key, [])
    with pytest.raises(NotFound):
        access.get_visible_table(outsider, table.id, locked=locked)
