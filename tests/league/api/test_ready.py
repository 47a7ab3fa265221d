import pytest

from tests.dealing import deal
from tests.league.api.calling import a_claim, answer, error_code, nothing_changes, refusal, seated


def test_ready_is_set_taken_back_and_cleared_by_a_move(bluff):
    player = seated(bluff)[0]
    assert answer(player.ready(bluff))["ready"] is True
    assert answer(player.ready(bluff, False))["ready"] is False
    answer(player.ready(bluff))
    assert answer(player.move(bluff, a_claim(bluff, 0)))["ready"] is False


@pytest.mark.parametrize(
    ("pace", "phase"), [("official", "claim"), ("brisk", "bluff"), ("live", "bluff")]
)
def test_the_last_ready_closes_the_phase_unless_the_pace_is_official(cast, pace, phase):
    table = deal(cast[:3], pace=pace)
    table.claim(0, 1, 2)
    names = [answer(player.ready(table))["phase"]["name"] for player in seated(table)]
    assert names == ["claim", "claim", phase]


def test_a_refused_ready_changes_nothing(bluff, clue, ada, olga, clock):
    with nothing_changes():
        assert "ready:" in refusal(ada.ready(bluff, "true"), 422)
        assert error_code(ada.ready(clue), 422) == "no_ready"
        assert error_code(olga.ready(bluff), 403) == "not_seated"
        assert error_code(ada.ready(bluff, phase="0-claim"), 409) == "phase_closed"
        clock.move_to(bluff.table.deadline)
        assert error_code(ada.ready(bluff), 409) == "deadline_passed"
