import pytest

from games.bots.turns import play_turn
from games.tables.models import Input
from tests.games.bots.common import with_bots
from tests.races.racers import is_sound
from tests.races.racing import race


class TestTwoWorkersPlayOneBot:
    @pytest.fixture
    def table(self, cast):
        return with_bots(cast[:2], 1)

    def test_it_acts_once(self, table):
        assert race(*[lambda: play_turn(table.id)] * 2).second_waited
        assert Input.objects.count() == 1
        assert is_sound(table)

    def test_without_the_lock_it_acts_twice(self, table):
        race(*[lambda: play_turn(table.id)] * 2, locks=False)
        assert Input.objects.count() == 2
