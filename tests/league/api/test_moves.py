from datetime import timedelta

import pytest

from games.tables.models import Input
from games.tables.timing import pauses
from tests.league.api.calling import a_claim, answer, error_code, nothing_changes, refusal, seated


@pytest.fixture
def first(bluff):
    return seated(bluff)[0]


def test_a_move_answers_with_the_table_after_it(bluff, first):
    claim = a_claim(bluff, 0)
    table = answer(first.move(bluff, claim))
    assert (table["view"]["claim"], table["todo"]) == (claim, False)
    assert table == first.look(bluff)


def test_a_secret_move_and_a_ready_change_nothing_that_others_can_fetch(bluff, first, visitor):
    others = [*seated(bluff)[1:], visitor]
    paths = ["/tables", f"/tables/{bluff.id}", f"/tables/{bluff.id}/events"]
    before = [answer(other.get(path)) for other in others for path in paths]
    answer(first.move(bluff, a_claim(bluff, 0)))
    answer(first.ready(bluff))
    assert [answer(other.get(path)) for other in others for path in paths] == before


def test_a_move_is_taken_until_the_last_microsecond_and_not_at_the_deadline(bluff, first, clock):
    clock.move_to(bluff.table.deadline - timedelta(microseconds=1))
    answer(first.move(bluff, a_claim(bluff, 0)))
    clock.move_to(bluff.table.deadline)
    with nothing_changes():
        assert error_code(first.move(bluff, a_claim(bluff, 0, 2)), 409) == "deadline_passed"


def test_a_stale_move_changes_nothing(bluff, first, clock):
    bluff.expire(clock)
    with nothing_changes():
        assert (
            error_code(first.move(bluff, a_claim(bluff, 0), phase="1-claim"), 409) == "phase_closed"
        )


@pytest.mark.parametrize(
    ("move", "said"),
    [
        ({"type": "vote", "seat": 1, "verdict": "lie"}, "You can call once"),
        ({"type": "vote", "seat": "1", "verdict": "lie"}, "malformed: seat"),
        ({"type": "guess", "cards": None}, "malformed"),
        ({}, "malformed"),
        ([], "malformed: move"),
        (None, "malformed: move"),
    ],
)
def test_an_illegal_or_malformed_move_changes_nothing(bluff, first, move, said):
    with nothing_changes():
        assert said in refusal(first.move(bluff, move), 422)


def test_a_move_needs_a_seat_and_a_running_table(bluff, first, waiting, hidden, ada, olga):
    claim = a_claim(bluff, 0)
    assert error_code(olga.move(bluff, claim), 403) == "not_seated"
    refusal(olga.move(hidden, claim, phase="1-claim"), 404)
    assert error_code(ada.move(waiting, claim, phase="1-claim"), 409) == "not_dealt"
    pauses.pause_table(bluff.id)
    assert error_code(first.move(bluff, claim), 409) == "paused"


def test_got_it_stands_though_its_turn_has_passed(clue):
    stale, guess = clue.key, {"type": "guess", "cards": clue.game.view("dealer").hidden}
    clue.ask(clue.view(None).turn)
    assert answer(seated(clue)[2].move(clue, guess, phase=stale))["result"]["winners"] == [2]


def test_a_repeated_key_changes_nothing_even_with_another_move_or_after_the_phase(
    bluff, first, clock
):
    table = answer(first.move(bluff, a_claim(bluff, 0), key="one"))
    with nothing_changes():
        assert answer(first.move(bluff, a_claim(bluff, 0, 2), key="one")) == table
    bluff.expire(clock)
    with nothing_changes():
        answer(first.move(bluff, a_claim(bluff, 0), phase="1-claim", key="one"))


def test_a_key_belongs_to_one_member_at_one_table(bluff, clue):
    for seat, player in enumerate(seated(bluff)):
        answer(player.move(bluff, a_claim(bluff, seat), key="one"))
    guess = {"type": "guess", "cards": clue.game.view("dealer").hidden}
    answer(seated(clue)[clue.players.index(bluff.players[0])].move(clue, guess, key="one"))
    assert Input.objects.count() == 4


def test_a_refused_move_does_not_use_up_its_key(bluff, first):
    key = "é" * 5000
    refusal(first.move(bluff, a_claim(bluff, 0, 99), key=key), 422)
    assert answer(first.move(bluff, a_claim(bluff, 0), key=key))["view"]["claim"]["position"] == 1
