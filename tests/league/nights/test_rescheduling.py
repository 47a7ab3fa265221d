from datetime import date, time, timedelta

import pytest

from games.exceptions import Illegal, RateLimited
from games.notices.models import Notice
from league.nights import notifications, rescheduling, scheduling, sign_ups
from league.nights.models import Night, SignUp
from tests.dealing import DOUBLE_BLUFF
from tests.league.nights.common import (
    call_roll,
    coming,
    enter,
    fresh,
    hours,
    journal,
    plan,
    schedule,
    tick,
    told,
)
from tests.refusals import refused

pytestmark = pytest.mark.slow


def march(day):
    return date(2030, 3, day)


def signed_up_for(member):
    entries = SignUp.objects.filter(member=member, night__status="coming")
    return [f"{each.night.starts_at:%d %b}" for each in entries]


def days():
    return [hour[:6] for hour in hours()]


@pytest.fixture
def weekly(cast, dealer):
    """Fridays from 8 March, with one member signed up for each."""
    schedule(dealer, every_weeks=1)
    for member, night in zip(cast, coming(), strict=False):
        enter(night, [member])
    return coming()


def test_changing_one_night_leaves_the_others(cast, dealer):
    night = schedule(dealer, every_weeks=1, until=date(2030, 3, 15))
    enter(night, cast)
    rescheduling.change_night(dealer, night.pk, plan(DOUBLE_BLUFF, day=date(2030, 3, 9)))

    assert hours() == ["09 Mar 20:00", "15 Mar 20:00"]
    assert [each.game for each in coming()] == ["double-bluff", "liars-clue"]
    assert "It is now the Double Bluff night of 2030-03-09 20:00 UTC" in told(cast[0])[0]


def test_a_series_can_be_shortened_and_lengthened_again(dealer):
    first = schedule(dealer, every_weeks=1)
    for last, nights in ((15, 2), (22, 3)):
        until = date(2030, 3, last)
        rescheduling.change_series(dealer, first.pk, plan(every_weeks=1, until=until))
        assert hours() == ["08 Mar 20:00", "15 Mar 20:00", "22 Mar 20:00"][:nights]


@pytest.mark.parametrize(
    ("change", "still_confirmed"),
    [
        ({"hour": time(19)}, 5),
        ({"days_of_play": 3}, 5),
        ({"day": date(2030, 3, 12)}, 0),
        ({"pace": "live"}, 0),
    ],
)
def test_members_are_asked_again_only_after_a_real_change(
    cast, dealer, clock, change, still_confirmed
):
    night = schedule(dealer)
    call_roll(night, cast, clock)
    rescheduling.change_night(dealer, night.pk, plan(**change))
    tick(clock, fresh(night).starts_at - timedelta(hours=1))

    assert night.sign_ups.exclude(confirmed_at=None).count() == still_confirmed
    assert any("roll call is open" in word for word in told(cast[0])) == (not still_confirmed)


def test_made_fortnightly_a_sign_up_for_22_january_stays_there(cast, dealer):
    start = date(2031, 1, 8)
    first = schedule(dealer, day=start, every_weeks=1)
    enter(coming()[1], cast[:1])
    enter(coming()[2], cast[1:2])
    rescheduling.change_series(dealer, first.pk, plan(day=start, every_weeks=2))

    assert days() == ["08 Jan", "22 Jan", "05 Feb", "19 Feb"]
    assert (signed_up_for(cast[1]), told(cast[1])) == (["22 Jan"], [])
    assert signed_up_for(cast[0]) == []
    [word] = told(cast[0])
    assert "2031-01-15 20:00 UTC is off" in word


@pytest.mark.parametrize(
    ("day", "weeks", "expected"),
    [
        (9, 1, ["09 Mar", "16 Mar", "23 Mar", "30 Mar"]),
        (5, 1, ["05 Mar", "12 Mar", "19 Mar", "26 Mar"]),
        (11, 1, ["11 Mar", "18 Mar", "25 Mar", "01 Apr"]),
        (9, 2, ["09 Mar", None, "23 Mar", None]),
        (15, 1, [None, "15 Mar", "22 Mar", "29 Mar"]),
        (16, 2, [None, "16 Mar", None, "30 Mar"]),
        (8, 0, ["08 Mar", None, None, None]),
    ],
)
def test_a_sign_up_stays_with_its_week_or_is_told_that_it_is_off(
    weekly, cast, dealer, day, weeks, expected
):
    first = rescheduling.change_series(
        dealer, weekly[0].pk, plan(day=march(day), every_weeks=weeks)
    )
    assert (first, first.starts_at.date()) == (coming()[0], march(day))
    assert len({*days()}) == len(days()) == (4 if weeks else 1)
    for member, kept in zip(cast, expected, strict=False):
        assert signed_up_for(member) == ([kept] if kept else [])
        assert any("is off" in word for word in told(member)) == (not kept)


def test_a_single_night_takes_its_sign_ups_however_far_it_moves(cast, dealer):
    night = schedule(dealer)
    enter(night, cast)
    rescheduling.change_series(dealer, night.pk, plan(day=march(30)))
    assert signed_up_for(cast[0]) == ["30 Mar"]


def test_a_cancelled_week_stays_off_however_the_series_changes(weekly, dealer):
    scheduling.cancel_night(dealer, weekly[1].pk)
    for day, weeks, expected in [
        (9, 1, ["09 Mar", "23 Mar", "30 Mar", "06 Apr"]),
        (11, 2, ["11 Mar", "25 Mar", "08 Apr", "22 Apr"]),
        (7, 1, ["07 Mar", "21 Mar", "28 Mar", "04 Apr", "18 Apr"]),
    ]:
        rescheduling.change_series(dealer, weekly[0].pk, plan(day=march(day), every_weeks=weeks))
        assert days() == expected
    assert fresh(weekly[1]).starts_at.date() == march(14)


def test_the_gaps_of_a_series_that_is_made_closer_fill_as_it_goes_on(cast, dealer, clock):
    first = schedule(dealer, every_weeks=2)
    enter(coming()[3], cast[:1])
    rescheduling.change_series(dealer, first.pk, plan(every_weeks=1))
    assert days() == ["08 Mar", "15 Mar", "22 Mar", "29 Mar", "05 Apr", "19 Apr"]
    for _night in range(4):
        tick(clock, coming()[0].starts_at)
    assert days() == ["05 Apr", "12 Apr", "19 Apr", "26 Apr"]
    assert signed_up_for(cast[0]) == ["19 Apr"]


def test_a_night_that_was_moved_alone_keeps_its_hour_and_follows_the_rest(weekly, dealer):
    rescheduling.change_night(dealer, weekly[1].pk, plan(day=march(19)))
    later = plan(day=march(9), every_weeks=1, pace="brisk")
    rescheduling.change_series(dealer, weekly[0].pk, later)
    assert days() == ["09 Mar", "19 Mar", "23 Mar", "30 Mar"]
    assert {each.pace for each in coming()} == {"brisk"}


def test_a_night_with_a_game_of_its_own_keeps_it_and_moves_with_the_rest(weekly, dealer):
    rescheduling.change_night(dealer, weekly[1].pk, plan(DOUBLE_BLUFF, day=march(15)))
    rescheduling.change_series(dealer, weekly[0].pk, plan(day=march(9), every_weeks=1))
    assert (days()[1], fresh(weekly[1]).game) == ("16 Mar", DOUBLE_BLUFF)


def test_a_night_that_was_put_back_follows_its_series_again(weekly, dealer):
    for alone in (plan(DOUBLE_BLUFF, day=march(19)), plan(day=march(15))):
        rescheduling.change_night(dealer, weekly[1].pk, alone)
    later = plan(day=march(9), every_weeks=1, pace="brisk")
    rescheduling.change_series(dealer, weekly[0].pk, later)
    assert (days()[1], fresh(weekly[1]).pace) == ("16 Mar", "brisk")


def test_a_week_that_was_played_early_gets_no_second_night(weekly, dealer, clock):
    rescheduling.change_night(dealer, weekly[1].pk, plan(day=march(6)))
    tick(clock, fresh(weekly[1]).starts_at)
    rescheduling.change_series(dealer, weekly[0].pk, plan(day=march(9), every_weeks=1))
    assert days() == ["09 Mar", "23 Mar", "30 Mar", "06 Apr"]


def test_a_series_is_not_moved_back_over_its_earlier_nights(weekly, dealer):
    with refused(Illegal, "night_in_the_way"):
        rescheduling.change_series(dealer, weekly[2].pk, plan(day=march(14), every_weeks=1))
    assert days() == ["08 Mar", "15 Mar", "22 Mar", "29 Mar"]


def test_a_preview_changes_nothing_and_is_what_then_happens(weekly, dealer):
    def stored():
        return [*Night.objects.order_by("pk").values()], Notice.objects.count(), journal()

    before, later = stored(), plan(day=march(9), every_weeks=2)
    outcomes = rescheduling.preview_series_change(dealer, weekly[0].pk, later)
    assert stored() == before

    rescheduling.change_series(dealer, weekly[0].pk, later)
    assert [(each.after.starts_at, each.after.status) for each in outcomes] == [
        *Night.objects.order_by("starts_at").values_list("starts_at", "status")
    ]


@pytest.mark.parametrize("action", ["moving", "answering"])
def test_a_dealer_cannot_flood_a_member_and_can_always_cancel(weekly, cast, dealer, clock, action):
    night, ada = weekly[0], cast[0]

    def act(turn):
        clock.shift(3)
        if action == "moving":
            rescheduling.change_night(dealer, night.pk, plan(hour=time(19, turn)))
        else:
            (sign_ups.sign_up if turn % 2 else sign_ups.withdraw_sign_up)(
                ada, night.pk, dealer=dealer
            )

    for turn in range(notifications.MAX_NOTICES_AN_HOUR):
        act(turn)
    with pytest.raises(RateLimited):
        act(30)
    assert len(told(ada)) == notifications.MAX_NOTICES_AN_HOUR
    scheduling.cancel_night(dealer, night.pk)
    assert "is off" in told(ada)[-1]
