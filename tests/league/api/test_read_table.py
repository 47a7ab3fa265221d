from datetime import timedelta

from games.tables.timing import pauses
from tests.dealing import deal, won_by
from tests.league.api.calling import Caller, answer, refusal, seated


def test_each_player_gets_their_own_seat_and_hand(bluff):
    for seat, player in enumerate(seated(bluff)):
        table = player.look(bluff)
        assert (table["status"], table["you"], table["todo"]) == ("running", seat, True)
        assert table["players"] == [member.username for member in bluff.players]
        assert table["view"] == bluff.game.view(seat).as_json()


def test_a_visitor_an_outsider_and_a_dealer_get_the_spectators_side(bluff, visitor, olga, dealer):
    table = visitor.look(bluff)
    assert (table["you"], table["todo"], table["ready"]) == (None, False, False)
    assert table["view"] == bluff.game.view("spectator").as_json()
    assert olga.look(bluff) == Caller(dealer).look(bluff) == table


def test_a_deadline_is_in_utc_to_the_microsecond_whatever_the_members_zone(cast, clock, client):
    cast[0].time_zone = "Asia/Tokyo"
    cast[0].save()
    client.force_login(cast[0])
    clock.shift(timedelta(microseconds=123456))
    phase = answer(client.get(f"/api/v1/tables/{deal(cast[:3]).id}"))["phase"]
    assert phase == {"key": "1-claim", "name": "claim", "deadline": "2030-03-06T12:00:00.123456Z"}


def test_a_paused_table_keeps_its_phase_and_has_no_deadline(bluff, ada):
    pauses.pause_table(bluff.id)
    table = ada.look(bluff)
    assert table["status"] == "paused"
    assert table["phase"] == {"key": "1-claim", "name": "claim", "deadline": None}


def test_a_finished_table_has_a_result_and_no_phase(cast, visitor):
    finished = won_by(cast[0], cast[:4])
    table, winner = visitor.look(finished), finished.players.index(cast[0])
    assert (table["status"], table["phase"]) == ("finished", None)
    assert table["result"]["winners"] == [winner]
    assert table["result"]["chips"] == [5 * (seat == winner) for seat in range(4)]


def test_a_private_table_answers_a_stranger_as_an_unknown_one_does(hidden, olga, visitor):
    for stranger in (olga, visitor):
        unknown = refusal(stranger.get("/tables/nosuchtable"), 404)
        for tail in ("", "/events", "/record"):
            assert refusal(stranger.get(f"/tables/{hidden.id}{tail}"), 404) == unknown
        assert refusal(stranger.get(f"/tables/{hidden.id}", invitation="guess"), 404) == unknown


def test_a_guest_looks_with_the_invitation_and_is_not_handed_it(hidden, ada, olga):
    table = olga.look(hidden, invitation=ada.look(hidden)["invitation"])
    assert (table["players"], table["invitation"]) == (["Ada"], None)
