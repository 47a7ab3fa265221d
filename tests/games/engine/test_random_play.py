from itertools import pairwise

from games.engine.random_play import play_at_random
from tests.games.engine.toy import Toy


def states(seed):
    return [game.state for game in play_at_random(Toy(), 3, {}, seed)]


def test_a_match_runs_from_the_deal_to_the_result():
    first, *middle, last = play_at_random(Toy(), 3, {}, 1)
    assert (first.phase.key, first.todo) == ("round-1", (0, 1, 2))
    assert all(game.result is None for game in middle)
    assert len(last.result.places) == 3


def test_the_seed_fixes_the_match():
    assert states(1) == states(1) != states(2)


def test_some_phases_close_on_silence_and_some_with_every_move_made():
    closed_on_silence = {
        None in before.bids
        for match in map(states, range(10))
        for before, after in pairwise(match)
        if after.round > before.round
    }
    assert closed_on_silence == {True, False}
