from datetime import timedelta

import pytest

from games.tables import access
from games.tables.actions import rematch, seating
from games.tables.models import Table
from tests.conftest import START
from tests.dealing import open_table, won_by
from tests.races.racers import is_sound, post, told
from tests.races.racing import Finish, race


@pytest.fixture
def table(cast):
    """Ada and Ben, with one seat free."""
    table = open_table(cast[0])
    seating.join_table(cast[1], table.id)
    return table


def names(table):
    return sorted(player.username for player in table.players)


class TestTwoTakeTheLastSeat:
    @pytest.fixture
    def scheduled(self, cast):
        """With no deal to trip over, nothing but the lock keeps a fourth player out."""
        table = open_table(cast[0], starts_at=START + timedelta(days=1))
        seating.join_table(cast[1], table.id)
        return table

    def joins(self, cast, table):
        return post(cast[2], table, "join"), post(cast[3], table, "join")

    def test_one_is_seated_and_there_is_one_deal(self, cast, table):
        assert race(*self.joins(cast, table)) == Finish(200, 409, second_waited=True)
        assert (names(table), told(table, "deal")) == (["Ada", "Ben", "Cleo"], 3)
        assert is_sound(table)

    def test_one_is_seated_where_the_deal_comes_later(self, cast, scheduled):
        assert race(*self.joins(cast, scheduled)) == Finish(200, 409, second_waited=True)
        assert names(scheduled) == ["Ada", "Ben", "Cleo"]

    def test_without_the_lock_both_are_seated(self, cast, scheduled):
        race(*self.joins(cast, scheduled), locks=False)
        assert names(scheduled) == ["Ada", "Ben", "Cleo", "Dev"]


class TestLeaveMeetsTheLastJoin:
    @pytest.fixture
    def leave(self, cast, table):
        return post(cast[1], table, "leave")

    @pytest.fixture
    def join(self, cast, table):
        return post(cast[2], table, "join")

    def test_the_table_stays_open_without_a_leaver_who_came_first(self, table, leave, join):
        assert race(leave, join) == Finish(200, 200, second_waited=True)
        assert (table.table.status, names(table)) == ("open", ["Ada", "Cleo"])
        assert told(table, "deal") == 0

    def test_a_leaver_who_came_second_is_dealt_in(self, table, leave, join):
        assert race(join, leave) == Finish(200, 409, second_waited=True)
        assert (table.table.status, names(table)) == ("running", ["Ada", "Ben", "Cleo"])
        assert is_sound(table)

    def test_without_the_lock_the_leaver_is_dealt_in_and_leaves(self, table, leave, join):
        race(leave, join, locks=False)
        assert (told(table, "deal"), names(table)) == (3, ["Ada", "Cleo"])


class TestAMemberWithRoomForOneTableJoinsTwo:
    @pytest.fixture
    def racers(self, cast, monkeypatch):
        monkeypatch.setattr(seating, "MAX_TABLES", 1)
        return [post(cast[2], open_table(host), "join") for host in cast[:2]]

    def test_the_limit_holds(self, cast, racers):
        assert race(*racers) == Finish(200, 409, second_waited=True)
        assert access.list_seated_at(cast[2]).count() == 1

    def test_without_the_lock_it_is_passed(self, cast, racers):
        race(*racers, locks=False)
        assert access.list_seated_at(cast[2]).count() == 2


def test_two_who_tap_same_again_at_once_sit_at_one_table(cast):
    old = won_by(cast[0], cast[:4])
    race(*(lambda user=user: rematch.play_again(user, old.id) and 200 for user in cast[:2]))
    assert Table.objects.get(follows=old.id).occupancies.count() == 2
