import pytest

from accounts.models import User
from games.exceptions import Conflict
from league.transfer.personal_data import delete_member
from tests.conftest import member
from tests.races.racing import Finish, before_calling, race


class TestTheLastTwoDealersLeaveAtOnce:
    @pytest.fixture
    def racers(self):
        def leave(dealer):
            try:
                delete_member(dealer)
            except Conflict:
                return "stays"
            return "gone"

        dot, dee = (member(name, is_staff=True) for name in ("Dot", "Dee"))
        return lambda: leave(dot), lambda: leave(dee)

    def test_the_slower_stays(self, racers):
        finish = race(*racers, stop=before_calling(User, "save"))
        assert finish == Finish("gone", "stays", second_waited=True)

    def test_without_the_lock_the_league_has_no_dealer(self, racers):
        race(*racers, stop=before_calling(User, "save"), locks=False)
        assert not User.objects.dealers().exists()
