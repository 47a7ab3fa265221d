from datetime import date, timedelta

import pytest

from games.exceptions import Conflict, Illegal
from league.nights import absences, substitutes
from tests.league.nights.common import enter, everyone_seated, hold, schedule, told


def march(day):
    return date(2030, 3, day)


def ranges(member):
    return [(each.first.day, each.last.day) for each in absences.list_absences(member)]


@pytest.mark.parametrize(
    ("pace", "zone", "first", "last", "is_out"),
    [
        ("official", "UTC", 5, 7, False),
        ("official", "UTC", 5, 8, True),
        ("official", "UTC", 14, 20, True),
        ("official", "UTC", 15, 20, False),
        ("live", "UTC", 8, 8, True),
        ("live", "UTC", 9, 20, False),
        ("live", "Asia/Tokyo", 8, 8, False),
        ("live", "Asia/Tokyo", 9, 9, True),
    ],
)
def test_an_absence_in_the_days_of_play_keeps_a_member_out(dealer, pace, zone, first, last, is_out):
    dealer.time_zone = zone
    absences.add_absence(dealer, march(first), march(last))
    assert bool(absences.find_absent_during(schedule(dealer, pace=pace), [dealer])) == is_out


def test_an_absent_member_is_warned_left_out_and_no_substitute_while_away(cast, dealer, clock):
    night, ada = schedule(dealer), cast[0]
    absences.add_absence(ada, march(8), march(9))
    enter(night, cast)
    hold(night, cast, clock)

    assert everyone_seated(night) == {*cast[1:]}
    assert ["away dates" in word for word in told(ada)] == [True, True]
    assert substitutes.list_substitutes(night) == []
    clock.shift(timedelta(days=2))
    assert [each.member for each in substitutes.list_substitutes(night)] == [ada]


def test_ranges_that_touch_become_one_and_only_ones_own_are_removed(cast):
    ada, ben = cast[:2]
    for first, last in ((10, 12), (20, 21), (15, 16), (13, 15)):
        absences.add_absence(ada, march(first), march(last))
    absences.add_absence(ben, march(10), march(10))
    assert ranges(ada) == [(10, 16), (20, 21)]
    absences.remove_absence(ada, march(10))
    assert (ranges(ada), ranges(ben)) == ([(20, 21)], [(10, 10)])


@pytest.mark.parametrize(
    ("first", "last", "cause"),
    [
        (march(9), march(8), "before the first"),
        (march(1), march(3), "have passed"),
        (date.min, date.max, "two years"),
    ],
)
def test_impossible_days_are_refused(dealer, first, last, cause):
    with pytest.raises(Illegal, match=cause):
        absences.add_absence(dealer, first, last)


def test_a_member_keeps_only_so_many_ranges(dealer, monkeypatch):
    monkeypatch.setattr(absences, "MAX_ABSENCES", 1)
    absences.add_absence(dealer, march(10), march(11))
    with pytest.raises(Conflict):
        absences.add_absence(dealer, march(20), march(21))
    assert ranges(dealer) == [(10, 11)]
