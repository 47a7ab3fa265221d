import pytest

from games.clock.sweep import sweep
from games.exceptions import Forbidden
from games.moderation import dealers
from games.moderation.all_tables import (
    Tally,
    extend_all_tables,
    pause_all_tables,
    resume_all_tables,
)
from games.moderation.models import DeskEntry
from games.moderation.tables import pause_table
from games.tables.timing import pauses, proposals
from tests.dealing import deal
from tests.games.tables.common import HOUR, log, time_left


def resting(players):
    table = deal(players)
    for player in players:
        proposals.agree_to_pause(player, table.id, 1)
    return table


def running(*tables):
    return [table.table.status == "running" for table in tables]


def test_a_fault_or_the_players_own_pause_is_resumed_only_when_asked(cast, dealer):
    tables = plain, faulty, _agreed = deal(cast[:3]), deal(cast[:3]), resting(cast[:3])
    pauses.pause_table(faulty.id, "KeyError")
    pause_all_tables(dealer, "Holiday")
    assert log(plain, "paused") == ["Dealer Dot: Paused every table. Reason: Holiday"]
    assert resume_all_tables(dealer) == Tally(changed=1, left=2)
    assert running(*tables) == [True, False, False]
    resume_all_tables(dealer, faulty=True)
    assert running(*tables) == [True, True, False]
    resume_all_tables(dealer, agreed=True)
    assert running(*tables) == [True, True, True]
    assert DeskEntry.objects.filter(table=None).count() == 4


def test_a_dealers_own_table_only_stops_and_starts_with_the_league(cast, dealer):
    players = [dealer, *cast[:2]]
    own, stopped, agreed, other = deal(players), deal(players), resting(players), deal(cast[:3])
    pause_table(None, stopped.id)
    pause_all_tables(dealer)
    assert running(own) == [False]
    extend_all_tables(dealer, HOUR)
    resume_all_tables(dealer, faulty=True, agreed=True)
    assert running(own, stopped, agreed) == [True, False, False]
    assert [time_left(own), time_left(other)] == [48 * HOUR, 49 * HOUR]


@pytest.mark.parametrize("league_resumes_first", [False, True])
def test_a_table_under_two_pauses_waits_for_both(cast, dealer, clock, league_resumes_first):
    table = resting(cast[:3])
    pause_all_tables(dealer)
    ends = [lambda: (clock.shift(24 * HOUR), sweep()), lambda: resume_all_tables(dealer)]
    ends[league_resumes_first]()
    assert running(table) == [False]
    ends[not league_resumes_first]()
    assert time_left(table) == 48 * HOUR


def test_an_overdue_table_holds_up_no_other(cast, dealer, clock):
    deal(cast[:3], pace="live")
    slow = deal(cast[:3])
    clock.shift(HOUR)
    assert extend_all_tables(dealer, HOUR) == Tally(changed=1, left=1)
    assert time_left(slow) == 48 * HOUR


def test_a_dealer_of_one_table_has_no_power_over_all(cast, dealer, outsider):
    dealers.name_table_dealer(dealer, deal(cast[:3]).id, outsider)
    with pytest.raises(Forbidden):
        pause_all_tables(outsider)


def test_a_table_that_was_paused_for_a_dispute_stays_paused(cast, dealer):
    disputed, other = deal(cast[:3]), deal(cast[:3])
    pause_table(dealer, disputed.id, "A dispute")
    pause_all_tables(dealer, "Holiday")
    assert resume_all_tables(dealer, faulty=True, agreed=True) == Tally(1, left=1)
    assert running(disputed, other) == [False, True]
