from datetime import timedelta

import pytest

from games.exceptions import Conflict, Forbidden
from league.nights import sign_ups
from league.nights.models import Night
from tests.league.nights.common import (
    enter,
    everyone_seated,
    fresh,
    hold,
    journal,
    schedule,
    tick,
    told,
)
from tests.refusals import refused

HOUR, SECOND = timedelta(hours=1), timedelta(seconds=1)


@pytest.fixture
def night(cast, dealer):
    night = schedule(dealer)
    enter(night, cast)
    return night


def confirmed(night):
    return {each.member for each in night.sign_ups.exclude(confirmed_at=None)}


def test_members_are_told_when_it_opens_and_once_more_if_they_are_silent(night, cast, clock):
    ada, ben = cast[:2]
    tick(clock, night.calls_at - SECOND)
    assert told(ada) == []

    tick(clock, night.calls_at)
    sign_ups.confirm_sign_up(ben, night.pk)
    heard = []
    for hours in (11, 12, 23):
        tick(clock, night.calls_at + hours * HOUR)
        heard.append((len(told(ada)), len(told(ben))))
    assert heard == [(1, 1), (2, 1), (2, 1)]
    assert "Confirm by 2030-03-08 20:00 UTC" in told(ada)[1]


def test_nobody_confirms_early_and_signing_up_in_the_roll_call_confirms(night, outsider, clock):
    with refused(Conflict, "too_early"):
        sign_ups.confirm_sign_up(outsider, night.pk)
    clock.move_to(night.calls_at)
    sign_ups.sign_up(outsider, night.pk)
    assert confirmed(night) == {outsider}


def test_confirming_twice_keeps_ones_turn(night, cast, clock):
    clock.move_to(night.calls_at)
    sign_ups.confirm_sign_up(cast[0], night.pk)
    clock.shift(HOUR)
    sign_ups.confirm_sign_up(cast[0], night.pk)
    assert night.sign_ups.get(member=cast[0]).confirmed_at == night.calls_at


def test_a_dealer_answers_for_a_member_who_is_told_and_it_is_logged(night, dealer, outsider, clock):
    sign_ups.sign_up(outsider, night.pk, dealer=dealer)
    clock.move_to(night.calls_at)
    sign_ups.confirm_sign_up(outsider, night.pk, dealer=dealer)
    assert confirmed(night) == {outsider}
    sign_ups.withdraw_sign_up(outsider, night.pk, dealer=dealer)

    assert confirmed(night) == set()
    assert [word.split()[2] for word in told(outsider)] == ["signed", "confirmed", "withdrew"]
    assert [line.split()[0] for line in journal()[1:]] == ["Signed", "Confirmed", "Withdrew"]


@pytest.mark.parametrize("state", ["is_suspended", "is_placeholder", "is_active"])
def test_an_account_that_cannot_play_cannot_be_signed_up(night, dealer, outsider, state):
    setattr(outsider, state, not getattr(outsider, state))
    with pytest.raises(Forbidden):
        sign_ups.sign_up(outsider, night.pk, dealer=dealer)


def test_nobody_withdraws_after_the_deal(night, cast, clock):
    hold(night, cast, clock)
    with refused(Conflict, "already_dealt"):
        sign_ups.withdraw_sign_up(cast[0], night.pk)


class TestAnOutage:
    @pytest.fixture(autouse=True)
    def graceful(self, settings):
        settings.OUTAGE_SECONDS = 30

    @pytest.fixture
    def go_down(self, clock, cast):
        """Four have confirmed, and the site has been up until that moment."""

        def go_down(night, moment):
            tick(clock, night.calls_at)
            enter(night, cast[:4])
            Night.objects.update(watched_at=moment)

        return go_down

    def test_it_deals_on_return_if_all_had_answered(self, night, cast, clock, go_down):
        go_down(night, night.starts_at - HOUR)
        sign_ups.withdraw_sign_up(cast[4], night.pk)
        tick(clock, night.starts_at + 5 * HOUR)
        assert everyone_seated(night) == {*cast[:4]}

    def test_the_silent_get_back_the_time_they_lost(self, night, cast, clock, go_down):
        go_down(night, night.starts_at - 2 * HOUR)
        tick(clock, night.starts_at + 5 * HOUR)
        assert (fresh(night).closes_at, fresh(night).is_coming) == (
            night.starts_at + 7 * HOUR,
            True,
        )
        assert "Confirm by 2030-03-09 03:00 UTC" in told(cast[4])[-1]

        sign_ups.confirm_sign_up(cast[4], night.pk)
        tick(clock, night.starts_at + 5 * HOUR + SECOND)
        assert fresh(night).status == "dealt"

    def test_a_roll_call_that_was_lost_whole_is_held_for_13_hours(self, night, clock):
        tick(clock, night.starts_at + HOUR)
        assert fresh(night).closes_at == night.starts_at + 14 * HOUR

    def test_one_that_leaves_time_enough_moves_nothing(self, night, clock, go_down):
        go_down(night, night.calls_at)
        tick(clock, night.calls_at + HOUR)
        assert fresh(night).closes_at == night.starts_at

    def test_a_short_gap_is_none(self, night, clock, go_down):
        go_down(night, night.starts_at - 10 * SECOND)
        tick(clock, night.starts_at + 10 * SECOND)
        assert fresh(night).status == "dealt"

    def test_a_live_game_is_not_dealt_to_people_who_have_left(self, dealer, cast, clock, go_down):
        night = schedule(dealer, pace="live")
        go_down(night, night.starts_at - SECOND)
        tick(clock, night.starts_at + 3 * HOUR)
        assert (fresh(night).is_coming, confirmed(night)) == (True, set())
        assert "Confirm by 2030-03-08 23:15 UTC" in told(cast[0])[-1]

    def test_weeks_of_it_deal_one_night_of_a_series_and_plan_none_in_the_past(self, dealer, clock):
        first = schedule(dealer, every_weeks=1)
        tick(clock, first.starts_at + timedelta(weeks=6, days=1))
        nights = Night.objects.order_by("starts_at")
        assert [each.status for each in nights] == ["overtaken"] * 3 + ["dealt"] + ["coming"] * 4
        assert nights[4].starts_at == first.starts_at + timedelta(weeks=7)
