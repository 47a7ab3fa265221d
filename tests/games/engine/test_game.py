import pytest
from pydantic import ValidationError

from games.engine.game import Game, Played
from games.engine.ruleset import IllegalMove
from tests.games.engine.toy import Bid, Toy

RULES = Toy()
BID = Bid(type="bid", seat=1, amount=7)
GAME = Game.deal(RULES, bytes(32), 2, {})


def test_a_move_leaves_the_earlier_game_as_it_was():
    assert (GAME.act(1, BID).state.bids, GAME.state.bids) == ((None, 7), (None, None))


def test_a_game_resumes_from_its_snapshot():
    state = GAME.act(1, BID).state
    assert Game.resume(RULES, bytes(32), state.as_json()).state == state


def test_a_replay_makes_moves_and_closes_phases():
    inputs = [Played(phase="round-1"), Played(phase="round-2", seat=1, move=BID.as_json())]
    assert GAME.replay(inputs).state == GAME.expire().act(1, BID).state


def test_a_finished_game_takes_no_more_moves():
    with pytest.raises(IllegalMove, match="The game is over"):
        GAME.expire().expire().expire().act(1, BID)


def test_an_option_that_the_game_lacks_is_refused():
    with pytest.raises(ValidationError):
        Game.deal(RULES, bytes(32), 2, {"sealed": True})


def test_a_stored_state_is_upgraded_before_it_is_read():
    class Renamed(Toy):
        def upgrade_state(self, stored):
            return {"digits" if key == "numbers" else key: each for key, each in stored.items()}

    old = {"numbers": [3, 7], "bids": [None, None]}
    assert Game.resume(Renamed(), bytes(32), old).view(1).digit == 7


def test_only_a_game_with_a_host_may_have_a_phase_with_no_deadline():
    class Endless(Toy):
        def phase(self, state):
            return super().phase(state).but(hours=None)

    with pytest.raises(ValueError, match="no deadline"):
        Game.deal(Endless(), bytes(32), 2, {})
