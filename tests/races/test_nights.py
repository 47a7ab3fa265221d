from contextlib import suppress

import pytest

from games.exceptions import Conflict
from games.moderation.models import Work
from games.tables.models import Table
from league.nights import dealing, sign_ups
from league.nights.jobs import hold_nights
from tests.league.nights.common import call_roll, everyone_seated, schedule
from tests.races.racing import before_calling, race

AT_THE_DEAL = before_calling(dealing, "_store_left_out")


@pytest.fixture
def night(cast, dealer, clock):
    night = schedule(dealer)
    call_roll(night, cast[:4], clock)
    clock.move_to(night.starts_at)
    return night


def test_two_workers_deal_a_night_once(night):
    assert race(hold_nights, hold_nights, stop=AT_THE_DEAL).second_waited
    assert Table.objects.count() == 1


def test_without_the_lock_it_is_dealt_twice(night):
    Work.objects.create(lane=night.lane)  # Or making this row would be a lock of its own.
    race(hold_nights, hold_nights, stop=AT_THE_DEAL, locks=False)
    assert Table.objects.count() == 2


def test_a_withdrawal_that_meets_the_deal_comes_too_late(night, cast):
    def withdraws():
        with suppress(Conflict):
            sign_ups.withdraw_sign_up(cast[0], night.pk)
            return True
        return False

    finish = race(hold_nights, withdraws, stop=AT_THE_DEAL)
    assert (finish.second, finish.second_waited) == (False, True)
    assert everyone_seated(night) == {*cast[:4]}
