from datetime import UTC, date, datetime, time, timedelta

import pytest

from games.exceptions import Conflict, Forbidden, Illegal, NotFound
from games.moderation.models import HouseRules
from league.nights import adjustments, rescheduling, scheduling, sign_ups
from tests.league.nights.common import coming, enter, hours, journal, plan, schedule, tick, told
from tests.refusals import refused


def test_a_single_night_is_at_the_leagues_hour_and_is_logged(dealer):
    HouseRules.objects.create(pk=1, time_zone="America/New_York")
    night = schedule(dealer, roll_call=timedelta(hours=6))

    assert coming() == [night]
    assert night.starts_at == datetime(2030, 3, 9, 1, tzinfo=UTC)
    assert night.calls_at == datetime(2030, 3, 8, 19, tzinfo=UTC)
    assert journal() == [f"Scheduled the {night.title} night of 2030-03-08 20:00 EST."]


@pytest.mark.parametrize(
    ("day", "hour", "in_utc"),
    [
        (date(2030, 3, 24), time(20), ["24 Mar 20:00", "31 Mar 19:00", "07 Apr 19:00"]),
        (date(2030, 10, 20), time(20), ["20 Oct 19:00", "27 Oct 20:00", "03 Nov 20:00"]),
        (date(2030, 3, 24), time(1, 30), ["24 Mar 01:30", "31 Mar 01:30", "07 Apr 00:30"]),
        (date(2030, 10, 20), time(1, 30), ["20 Oct 00:30", "27 Oct 00:30", "03 Nov 01:30"]),
    ],
)
def test_a_series_keeps_its_hour_on_the_wall_when_the_clocks_change(dealer, day, hour, in_utc):
    HouseRules.objects.create(pk=1, time_zone="Europe/London")
    schedule(dealer, day=day, hour=hour, every_weeks=1, until=day + timedelta(weeks=2))
    assert hours() == in_utc


def test_a_series_stays_four_nights_ahead_until_its_last_day(dealer, clock):
    schedule(dealer, every_weeks=2, until=date(2030, 5, 3))
    assert hours() == ["08 Mar 20:00", "22 Mar 20:00", "05 Apr 20:00", "19 Apr 20:00"]
    for _night in range(2):
        tick(clock, coming()[0].starts_at)
    assert hours() == ["05 Apr 20:00", "19 Apr 20:00", "03 May 20:00"]


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"day": date(2030, 3, 4), "hour": time(12)}, "still to come"),
        ({"day": date.max}, "within a year"),
        ({"game": "snap"}, "no such game"),
        ({"table_size": 5}, "takes 4 players"),
        ({"pace": "slow"}, "no such pace"),
        ({"options": {"sealed": "very"}}, "options are wrong"),
        ({"roll_call": timedelta()}, "roll call lasts"),
        ({"every_weeks": -1}, "weeks apart"),
        ({"days_of_play": 0}, "days of play"),
        ({"every_weeks": 1, "until": date(2030, 3, 7)}, "end before"),
    ],
)
def test_a_plan_that_could_not_be_dealt_is_refused(dealer, wrong, cause):
    with pytest.raises(Illegal, match=cause):
        schedule(dealer, **wrong)
    assert (coming(), journal()) == ([], [])


def test_only_a_dealer_runs_a_night(cast, dealer):
    ada, ben, pk = *cast[:2], schedule(dealer).pk
    for deed in (
        lambda: schedule(ada),
        lambda: rescheduling.change_night(ada, pk, plan()),
        lambda: rescheduling.change_series(ada, pk, plan()),
        lambda: scheduling.cancel_night(ada, pk),
        lambda: scheduling.stop_series(ada, pk),
        lambda: adjustments.swap_players(ada, pk, ada, ben),
        lambda: adjustments.move_player(ada, pk, ada, ben),
        lambda: adjustments.redraw_night(ada, pk),
        lambda: sign_ups.sign_up(ben, pk, dealer=ada),
        lambda: sign_ups.withdraw_sign_up(ben, pk, dealer=ada),
    ):
        with pytest.raises(Forbidden):
            deed()


def test_an_unknown_night_is_refused(dealer):
    with pytest.raises(NotFound):
        scheduling.cancel_night(dealer, 10**30)


def test_cancelling_one_night_tells_its_members_and_the_series_goes_on(cast, dealer, clock):
    night = schedule(dealer, every_weeks=1)
    enter(night, cast)
    scheduling.cancel_night(dealer, night.pk)
    tick(clock, night.starts_at)

    assert hours() == ["15 Mar 20:00", "22 Mar 20:00", "29 Mar 20:00", "05 Apr 20:00"]
    [word] = told(cast[0])
    assert "is off" in word
    with refused(Conflict, "cancelled"):
        sign_ups.sign_up(cast[0], night.pk)


def test_stopping_a_series_keeps_only_the_earlier_nights(cast, dealer, clock):
    first = schedule(dealer, every_weeks=1)
    enter(coming()[2], cast)
    scheduling.stop_series(dealer, coming()[1].pk)
    assert coming() == [first]
    assert "is off" in told(cast[0])[0]
    tick(clock, first.starts_at)
    assert coming() == []
