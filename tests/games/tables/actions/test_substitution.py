import pytest

from games.exceptions import Conflict, Forbidden, Illegal
from games.tables import access, notes
from games.tables.actions import play, substitution
from games.tables.timing import pauses
from tests.dealing import LIARS_CLUE, deal, open_table, save_notes, won_by
from tests.games.tables.common import HOUR, closings, log
from tests.refusals import refused


@pytest.fixture
def table(cast):
    return deal(cast[:3], pace="brisk")


def test_a_substitute_can_change_the_votes_ready_is_cleared_and_the_leaver_is_a_spectator(
    table, clock, outsider
):
    table.claim(0, 1, 2)
    table.expire(clock)
    leaver = table.players[0]
    table.vote(0, on=1)
    table.ready(0, 1)
    substitution.replace_player(table.id, leaver, outsider)

    taken = access.get_visible_table(outsider, table.id)
    assert (taken.seat, taken.view.votes, taken.todo) == (0, {1: "truth"}, True)
    table.ready(2)
    assert (taken.ready, closings(table)) == (False, ["1-claim"])
    table.vote(0, on=1, verdict="lie")
    assert table.view(0).votes == {1: "lie"}

    left = access.get_visible_table(leaver, table.id)
    assert (left.seat, left.view, left.todo, left.ready) == (None, table.view(None), False, False)
    assert not access.list_waiting_for(leaver)
    assert not access.list_seated_at(leaver)
    with pytest.raises(Forbidden):
        play.submit_moves(
            leaver, table.id, table.key, [{"type": "vote", "seat": 2, "verdict": "lie"}]
        )


def test_a_replaced_player_is_refused_another_seat_since_they_know_a_hand(table, outsider):
    first, second, third = table.players
    substitution.replace_player(table.id, first, outsider)
    for knowing in (first, second):
        with refused(Conflict, "has_sat"):
            substitution.replace_player(table.id, third, knowing)
    assert table.players == [outsider, second, third]


def test_a_refused_substitute_leaves_the_player_in_their_seat(table, outsider):
    players = table.players
    outsider.is_active = False
    outsider.save()
    with pytest.raises(Forbidden):
        substitution.replace_player(table.id, players[0], outsider)
    assert (table.players, table.sight(0).todo) == (players, True)


def test_only_a_seated_player_of_a_game_in_play_is_replaced(cast, table, outsider):
    with refused(Illegal, "not_seated"):
        substitution.replace_player(table.id, cast[3], outsider)
    for other in (open_table(cast[0]), won_by(cast[0], cast[:4])):
        with refused(Conflict, "not_in_play"):
            substitution.replace_player(other.id, cast[0], outsider)
    pauses.pause_table(table.id)
    substitution.replace_player(table.id, cast[0], outsider)
    assert outsider in table.players


def test_the_log_names_whoever_had_the_seat_at_the_time(cast, clock, outsider):
    table = deal(cast[:4], LIARS_CLUE)
    leaver = table.players[0].username
    table.ask(0)
    clock.shift(HOUR)
    substitution.replace_player(table.id, table.players[0], outsider)
    table.guess(0, right=False)
    _dealt, asked, replaced, guessed = log(table)
    assert (leaver in asked, "Olga" in asked) == (True, False)
    assert replaced == f"Olga takes over the seat of {leaver}."
    assert (leaver in guessed, "Olga" in guessed) == (False, True)


def test_the_seats_secrets_pass_to_the_substitute_but_notes_stay_with_their_writer(cast, outsider):
    table = deal(cast[:4], LIARS_CLUE)
    leaver = table.players[2]
    save_notes(leaver, table.id, {"marks": {"hidden": {"QD": "yes"}}})
    table.guess(2, right=False)
    substitution.replace_player(table.id, leaver, outsider)
    left, taken = (
        access.get_visible_table(leaver, table.id),
        access.get_visible_table(outsider, table.id),
    )
    assert not any(event.private for event in left.events())
    assert any(event.private for event in taken.events())
    assert (notes.read_notes(left).marks, notes.read_notes(taken).marks) == (
        {"hidden": {"QD": "yes"}},
        {},
    )
