import pytest

from games.tables.models import Input
from league.standings.models import LedgerRow
from tests.dealing import LIARS_CLUE, deal
from tests.league.api.calling import a_claim
from tests.races.racers import broke_a_constraint, is_sound, move
from tests.races.racing import Finish, race


@pytest.fixture
def table(cast):
    return deal(cast[:3])


class TestTwoRightGuesses:
    def guesses(self, table):
        guess = {"type": "guess", "cards": table.game.view("dealer").hidden}
        return move(table, 1, guess), move(table, 2, guess)

    def test_the_first_wins_and_is_paid_once(self, cast):
        table = deal(cast[:4], LIARS_CLUE)
        assert race(*self.guesses(table)) == Finish(200, 409, second_waited=True)
        assert table.table.result.winners == (1,)
        paid = LedgerRow.objects.exclude(chips=0).values_list("player", "chips")
        assert [*paid] == [(table.players[1].pk, 5)]
        assert is_sound(table)

    def test_without_the_lock_both_win(self, cast):
        # Unranked, or the ledger's constraint would undo the second win.
        table = deal(cast[:4], LIARS_CLUE, ranked=False)
        assert race(*self.guesses(table), locks=False) == Finish(200, 200, second_waited=False)
        assert Input.objects.count() == 2


class TestADoubleSubmitWithOneKey:
    @pytest.fixture
    def racers(self, table):
        return [move(table, 0, a_claim(table, 0), key="once")] * 2

    def test_both_are_answered_and_it_acts_once(self, table, racers):
        assert race(*racers) == Finish(200, 200, second_waited=True)
        assert Input.objects.count() == 1
        assert is_sound(table)

    def test_without_the_lock_both_act(self, table, racers):
        race(*racers, locks=False)
        assert broke_a_constraint(table)


class TestTwoPlayersClaimAtOnce:
    @pytest.fixture
    def racers(self, table):
        return [move(table, seat, a_claim(table, seat)) for seat in (0, 1)]

    def test_both_claims_are_kept(self, table, racers):
        assert race(*racers) == Finish(200, 200, second_waited=True)
        assert table.game.todo == (2,)
        assert is_sound(table)

    def test_without_the_lock_an_accepted_claim_is_lost(self, table, racers):
        assert race(*racers, locks=False) == Finish(200, 200, second_waited=False)
        assert table.game.todo == (1, 2)
        assert not is_sound(table)
