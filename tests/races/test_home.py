import pytest

from accounts.models import Roll, User
from games.exceptions import Conflict
from games.identity.models import League
from league.home import founding
from tests.races.racing import Finish, before_calling, race


class TestTwoPeopleOpenTheWelcomeLink:
    @pytest.fixture
    def racers(self):
        def found(name):
            try:
                founding.make_first_dealer(code, User(username=name, email=f"{name}@example.org"))
            except Conflict:
                return "too late"
            return "dealer"

        code = founding.make_welcome_link().split("/")[-2]
        # Or making these rows would be a lock of its own.
        League.objects.create(pk=1)
        Roll.objects.get_or_create(pk=1)
        return lambda: found("dot"), lambda: found("dee")

    def test_the_slower_is_refused(self, racers):
        finish = race(*racers, stop=before_calling(League, "save"))
        assert finish == Finish("dealer", "too late", second_waited=True)

    def test_without_the_lock_there_are_two(self, racers):
        race(*racers, stop=before_calling(League, "save"), locks=False)
        assert User.objects.dealers().count() == 2
