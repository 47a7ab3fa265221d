import pytest
from django.db import IntegrityError

from games.tables.models import Table
from league.competitions import jobs, mending, rounds
from league.competitions.jobs import hold_cups
from league.competitions.models import Deal
from tests.league.competitions.common import fresh, seating, set_up
from tests.races.racing import before_calling, race

AT_THE_DEAL = before_calling(rounds, "_admit")


@pytest.fixture
def cup(cast, dealer):
    """Its final is fixed, and has yet to be dealt."""
    cup = set_up(dealer, cast[:4])
    mending.deal_now(dealer, cup.pk)
    for _step in range(2):
        jobs.advance_cup(cup.pk)
    assert not Table.objects.exists()
    return cup


def test_two_workers_deal_a_round_once(cup, cast):
    assert race(hold_cups, hold_cups, stop=AT_THE_DEAL).second_waited
    assert (seating(cup), Table.objects.count(), fresh(cup).fault) == ([{*cast[:4]}], 1, "")


def test_without_the_lock_only_the_constraint_stops_a_second_deal(cup):
    race(hold_cups, hold_cups, stop=AT_THE_DEAL, locks=False)
    assert (Deal.objects.count(), fresh(cup).fault) == (1, IntegrityError.__name__)
