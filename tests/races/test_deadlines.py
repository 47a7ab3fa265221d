import pytest

from games.engine.game import Game
from games.tables.actions import play
from games.tables.locks import LockedTable
from tests.dealing import deal
from tests.races.racers import (
    broke_a_constraint,
    closings,
    is_sound,
    just_in_time,
    move,
    ready,
    sweep_at_the_deadline,
    told,
)
from tests.races.racing import Finish, before_calling, race

# A closing reads the state only after its first write.
STATE_IN_HAND = before_calling(Game, "expire")


@pytest.fixture
def table(cast):
    table = deal(cast[:3], pace="brisk")
    table.claim(0, 1, 2)
    return table


def closed_once(table):
    """One new phase opened, with one notice for each player."""
    outcome = closings(table), table.key, told(table, "phase")
    return outcome == (["1-claim"], "1-bluff", 3) and is_sound(table)


class TestAVoteMeetsTheSweep:
    @pytest.fixture
    def vote(self, table, clock):
        table.expire(clock)
        return just_in_time(table, move(table, 0, {"type": "vote", "seat": 1, "verdict": "lie"}))

    @pytest.fixture
    def sweep(self, table, vote):
        return sweep_at_the_deadline(table)

    def outcomes(self, table):
        """The state after the phase closes with the vote, and without it."""
        game = table.game
        vote = game.ruleset.read_move({"type": "vote", "seat": 1, "verdict": "lie"})
        counted, uncounted = game.act(0, vote).expire().state, game.expire().state
        assert counted != uncounted
        return counted, uncounted

    def test_a_vote_that_came_first_is_counted(self, table, vote, sweep):
        counted, _uncounted = self.outcomes(table)
        assert race(vote, sweep) == Finish(200, None, second_waited=True)
        assert table.game.state == counted
        assert is_sound(table)

    def test_a_vote_that_came_second_is_refused(self, table, vote, sweep):
        _counted, uncounted = self.outcomes(table)
        assert race(sweep, vote, stop=STATE_IN_HAND) == Finish(None, 409, second_waited=True)
        assert table.game.state == uncounted
        assert is_sound(table)

    def test_without_the_lock_an_accepted_vote_is_lost(self, table, vote, sweep):
        _counted, uncounted = self.outcomes(table)
        assert race(sweep, vote, locks=False, stop=STATE_IN_HAND).second == 200
        assert table.game.state == uncounted


class TestTwoSweeps:
    @pytest.fixture
    def sweeps(self, table):
        return [sweep_at_the_deadline(table)] * 2

    def test_the_phase_closes_once(self, table, sweeps):
        assert race(*sweeps).second_waited
        assert closed_once(table)

    def test_without_the_lock_both_close_it(self, table, sweeps):
        race(*sweeps, locks=False)
        assert broke_a_constraint(table)

    def test_a_sweep_with_an_old_list_leaves_the_next_phase_open(self, table, sweeps):
        race(*sweeps, stop=before_calling(play, "close_if_due"))
        assert closed_once(table)

    def test_without_a_second_look_it_closes_that_too(self, table, sweeps, monkeypatch):
        monkeypatch.setattr(LockedTable, "is_overdue", True)
        race(*sweeps, stop=before_calling(play, "close_if_due"))
        assert closings(table) == ["1-claim", "1-bluff"]


class TestTheLastReadyMeetsTheSweep:
    @pytest.fixture
    def last_ready(self, table):
        table.ready(0, 1)
        return just_in_time(table, ready(table, 2))

    def test_a_ready_that_came_first_closes_the_phase(self, table, last_ready):
        finish = race(last_ready, sweep_at_the_deadline(table))
        assert finish == Finish(200, None, second_waited=True)
        assert closed_once(table)

    def test_a_ready_that_came_second_is_refused(self, table, last_ready):
        finish = race(sweep_at_the_deadline(table), last_ready)
        assert finish == Finish(None, 409, second_waited=True)
        assert closed_once(table)
        assert not table.sight(2).ready

    def test_without_the_lock_both_close_it(self, table, last_ready):
        race(last_ready, sweep_at_the_deadline(table), locks=False)
        assert broke_a_constraint(table)


class TestTheLastTwoReadys:
    @pytest.fixture
    def racers(self, table):
        table.ready(0)
        return ready(table, 1), ready(table, 2)

    def test_the_second_closes_the_phase(self, table, racers):
        assert race(*racers) == Finish(200, 200, second_waited=True)
        assert closed_once(table)

    def test_without_the_lock_all_are_ready_and_the_phase_stays_open(self, table, racers):
        race(*racers, locks=False)
        assert all(table.sight(seat).ready for seat in range(3))
        assert closings(table) == []
