from collections import Counter
from contextlib import suppress
from datetime import timedelta
from itertools import combinations

import pytest
from django.core.management import call_command
from django.db import OperationalError, connection

from accounts.models import User
from games.engine.phrases import phrase
from games.exceptions import Forbidden, RateLimited
from games.moderation import work
from games.tables import plugins
from games.tables.actions import dealing, resignation, seating, substitution, voiding
from games.tables.locks import lock_table
from games.tables.models import Table
from league.nights import sign_ups, substitutes
from league.nights.jobs import hold_nights
from league.nights.line_up import build_line_up, goes_first
from league.nights.models import Night
from league.runtime.jobs import do_chores
from league.transfer import personal_data
from tests.dealing import DOUBLE_BLUFF, open_table
from tests.games.notices.common import post
from tests.league.nights.common import (
    FRIDAY,
    call_roll,
    coming,
    crowd,
    drawn,
    enter,
    everyone_seated,
    fresh,
    hold,
    schedule,
    seated,
    tick,
    told,
)
from tests.refusals import refused

pytestmark = pytest.mark.slow


def waiting(night):
    return [each.member for each in substitutes.list_substitutes(night)]


def fail_at_the_second_table(monkeypatch, error):
    def new_secret():
        if Table.objects.count() == 2:
            raise error
        return bytes(32)

    monkeypatch.setattr(dealing, "make_secret", new_secret)


def test_at_the_hour_the_previewed_tables_are_dealt_once(dealer, clock):
    night = schedule(dealer, pace="brisk", options={"sealed": True})
    call_roll(night, crowd(8), clock)
    preview = drawn(night)
    tick(clock, night.starts_at - timedelta(seconds=1))
    assert not Table.objects.exists()

    clock.shift(1)
    call_command("sweep")
    call_command("sweep")
    assert seated(night) == {*map(frozenset, preview)}
    terms = Table.objects.values_list("status", "ranked", "by_dealer", "pace", "options__sealed")
    assert [*terms] == [("running", True, True, "brisk", True)] * 2


def test_whoever_has_no_seat_is_told_waits_and_goes_first_until_seated(cast, dealer, clock):
    schedule(dealer, every_weeks=1)
    first, second, third, _fourth = Night.objects.order_by("starts_at")
    dev, eve = cast[3:]
    hold(first, cast, clock)
    assert waiting(first) == [eve]
    assert "did not divide into full tables" in told(eve)[-1]
    assert "go first next time" in told(eve)[-1]

    hold(second, cast, clock)
    assert (eve in everyone_seated(second), waiting(second)) == (True, [dev])
    hold(third, cast, clock)
    assert waiting(third) == [cast[2]]


@pytest.mark.parametrize("size", [5, 6, 7])
@pytest.mark.slow
def test_sitting_out_goes_round(dealer, clock, size):
    schedule(dealer, every_weeks=1)
    members, times_out = crowd(size), Counter()
    for _week in range(6):
        night = coming()[0]
        hold(night, members, clock)
        times_out.update(waiting(night))
        counts = [times_out[each] for each in members]
        assert max(counts) - min(counts) <= 1
    assert times_out.total() == 6 * (size - 4)


def test_whoever_did_not_confirm_is_told_and_gains_nothing(cast, dealer, clock):
    night = schedule(dealer, DOUBLE_BLUFF)
    enter(night, cast)
    hold(night, cast[1:], clock)
    assert everyone_seated(night) == {*cast[1:]}
    assert "You did not confirm" in told(cast[0])[-1]
    assert (waiting(night), goes_first(night, cast[0])) == ([], False)


def test_too_few_for_a_table_are_all_told(cast, dealer, clock):
    night = schedule(dealer)
    hold(night, cast[:3], clock)
    assert (fresh(night).status, Table.objects.count(), waiting(night)) == ("dealt", 0, cast[:3])


def test_the_next_night_parts_those_who_have_met(dealer, clock):
    schedule(dealer, DOUBLE_BLUFF, table_size=3, every_weeks=1)
    members, pairs = crowd(9), []
    for night in Night.objects.order_by("starts_at")[:2]:
        hold(night, members, clock)
        pairs += [frozenset(pair) for table in seated(night) for pair in combinations(table, 2)]
    assert len(pairs) == len({*pairs}) == 18


def test_members_whom_seating_refuses_stop_nobody(dealer, clock, monkeypatch):
    monkeypatch.setattr(seating, "MAX_TABLES", 1)
    night, members = schedule(dealer), crowd(7)
    busy, suspended, deleted, *others = members
    call_roll(night, members, clock)
    open_table(busy)
    User.objects.filter(pk=suspended.pk).update(is_suspended=True)
    personal_data.delete_member(deleted)
    tick(clock, night.starts_at)

    assert seated(night) == {frozenset(others)}
    assert "may sit at 1 unfinished tables" in told(busy)[-1]
    assert "A suspended member" in told(suspended)[-1]
    assert (told(deleted), waiting(night), Table.objects.count()) == ([], [busy], 2)


def test_a_seat_on_offer_is_news_for_that_nights_substitutes_until_they_sit(dealer, clock):
    night, members = schedule(dealer), crowd(6)
    *players, first, second = members
    hold(night, members, clock)
    table = night.tables.get()
    resignation.resign_seat(players[0], table.pk)
    resignation.take_seat(first, table.pk, table.occupancies.get(user=players[0]).seat)
    resignation.resign_seat(players[1], table.pk)

    offers = [sum("A seat has come free" in word for word in told(each)) for each in members]
    assert (offers, waiting(night)) == ([0, 0, 0, 0, 1, 2], [second])


@pytest.mark.slow
def test_resigning_and_staying_30_times_mails_a_substitute_once_that_day(cast, dealer, clock):
    night = schedule(dealer)
    hold(night, cast, clock)
    table, mails = night.tables.get(), 0
    post()
    for _time in range(30):
        with suppress(RateLimited):
            resignation.resign_seat(cast[0], table.pk)
            resignation.withdraw_resignation(cast[0], table.pk)
        clock.shift(3)
        mails += cast[4].email in post()
    assert mails == 1

    clock.shift(timedelta(days=1))
    resignation.resign_seat(cast[0], table.pk)
    assert "A seat has come free" in post()[cast[4].email].body


class TestASecondSeat:
    @pytest.fixture
    def offer(self, dealer, clock):
        """A seat on offer at one table of a night, and a player at the other."""
        night = schedule(dealer)
        hold(night, crowd(9), clock)
        here, there = (table.occupancies.first() for table in night.tables.all())
        resignation.resign_seat(here.user, here.table_id)
        return night, here, there

    def test_it_is_refused_and_stays_for_the_substitute(self, offer):
        night, here, there = offer
        with refused(Forbidden, "second_seat"):
            resignation.take_seat(there.user, here.table_id, here.seat)
        with refused(Forbidden, "second_seat"):
            substitution.replace_player(here.table_id, here.user, there.user)
        resignation.take_seat(*waiting(night), here.table_id, here.seat)
        assert waiting(night) == []

    def test_giving_up_the_first_earns_none(self, offer, outsider):
        _night, here, there = offer
        substitution.replace_player(there.table_id, there.user, outsider)
        with refused(Forbidden, "second_seat"):
            resignation.take_seat(there.user, here.table_id, here.seat)

    def test_a_void_game_was_no_seat(self, offer):
        _night, here, there = offer
        with lock_table(there.table_id) as locked:
            voiding.void_game(locked, phrase("Void."))
        resignation.take_seat(there.user, here.table_id, here.seat)
        assert here.table.occupancies.get(seat=here.seat, left_at=None).user == there.user

    def test_a_seat_at_another_night_does_not_count(self, offer, cast, dealer, clock):
        _night, here, _there = offer
        hold(schedule(dealer, day=FRIDAY + timedelta(days=1)), cast, clock)
        resignation.take_seat(cast[0], here.table_id, here.seat)
        assert here.table.occupancies.get(seat=here.seat, left_at=None).user == cast[0]


@pytest.mark.parametrize("fate", [{"is_staff": False}, {"is_suspended": True}])
def test_another_dealer_hosts_for_one_who_no_longer_can(cast, dealer, clock, fate):
    night = schedule(dealer)
    User.objects.filter(pk=dealer.pk).update(**fate)
    User.objects.filter(pk=cast[4].pk).update(is_staff=True)
    hold(night, cast, clock)
    assert night.tables.get().host == cast[4]


@pytest.mark.parametrize("lack", ["dealer", "game"])
def test_a_night_that_cannot_be_dealt_is_tried_three_times_and_called_off(
    cast, dealer, clock, monkeypatch, caplog, lack
):
    night = schedule(dealer)
    call_roll(night, cast, clock)
    if lack == "dealer":
        User.objects.update(is_staff=False)
    else:
        monkeypatch.setattr(plugins, "list_playable", dict)
    tries = []
    for minutes in (0, 0.5, 1, 10, 11, 60):
        tick(clock, night.starts_at + timedelta(minutes=minutes))
        tries.append(len(caplog.records))

    assert (tries, fresh(night).status) == ([1, 1, 2, 2, 3, 3], "failed")
    assert "is off" in told(cast[0])[-1]
    assert ["not installed" in word for word in told(dealer)] == [True] * (lack == "game")


def test_a_fault_half_way_leaves_nothing_and_stops_no_other_night(cast, dealer, clock, monkeypatch):
    broken = schedule(dealer)
    sound = schedule(dealer, DOUBLE_BLUFF)
    members = crowd(9)
    call_roll(broken, members, clock)
    enter(sound, cast)
    fail_at_the_second_table(monkeypatch, ValueError("Ada holds the ace"))
    tick(clock, broken.starts_at)
    assert [table.game for table in Table.objects.all()] == [DOUBLE_BLUFF]
    assert (fresh(broken).fault, told(members[-1])) == ("ValueError", [])

    monkeypatch.setattr(dealing, "make_secret", lambda: bytes(32))
    tick(clock, fresh(broken).retry_at)
    assert (len(seated(broken)), Table.objects.count(), fresh(broken).fault) == (2, 3, "")


def test_a_database_that_goes_away_half_way_is_not_the_nights_fault(dealer, clock, monkeypatch):
    night = schedule(dealer)
    call_roll(night, crowd(8), clock)
    fail_at_the_second_table(monkeypatch, OperationalError("gone"))
    with pytest.raises(OperationalError):
        tick(clock, night.starts_at)
    assert (Table.objects.count(), fresh(night).failures) == (0, 0)

    monkeypatch.setattr(dealing, "make_secret", lambda: bytes(32))
    do_chores()
    assert Table.objects.count() == 2


class TestANightOfSeveralSteps:
    @pytest.fixture
    def night(self, dealer, clock, monkeypatch):
        """Of three tables and one substitute, with the first table dealt."""
        monkeypatch.setattr(work, "STEP_COST", 1)
        night = schedule(dealer)
        call_roll(night, crowd(13), clock)
        clock.move_to(night.starts_at)
        hold_nights()
        assert (fresh(night).status, Table.objects.count()) == ("dealt", 1)
        return night

    def list_undealt(self, night):
        return [each.member for each in night.sign_ups.filter(table=None, left_out="")]

    def test_each_table_is_dealt_once_through_a_crash(self, night, dealer, client, monkeypatch):
        client.force_login(dealer)
        assert "Dealing a league night: 6%" in client.get(night.get_absolute_url()).text
        fail_at_the_second_table(monkeypatch, OperationalError("gone"))
        with pytest.raises(OperationalError):
            do_chores()
        monkeypatch.setattr(dealing, "make_secret", lambda: bytes(32))
        work.advance_work(night.lane)
        do_chores()
        assert (Table.objects.count(), len(everyone_seated(night))) == (3, 12)
        assert "did not divide into full tables" in told(*waiting(night))[-1]

    def test_the_substitute_stands_in_for_one_who_can_no_longer_sit(self, night):
        [substitute], suspended = waiting(night), self.list_undealt(night)[0]
        User.objects.filter(pk=suspended.pk).update(is_suspended=True)
        work.advance_work(night.lane)
        assert (len(everyone_seated(night)), substitute in everyone_seated(night)) == (12, True)
        assert "A suspended member" in told(suspended)[-1]
        assert not any("no seat" in word for word in told(substitute))

    def test_with_too_few_substitutes_the_rest_of_a_table_is_told(self, night):
        for member in self.list_undealt(night)[:2]:
            personal_data.delete_member(member)
        work.advance_work(night.lane)
        assert (len(everyone_seated(night)), len(waiting(night))) == (8, 3)
        assert all("no seat" in told(each)[-1] for each in waiting(night))

    def test_a_table_that_cannot_be_dealt_stops_no_other(self, night, dealer, monkeypatch):
        def fail_once():
            monkeypatch.setattr(dealing, "make_secret", lambda: bytes(32))
            raise ValueError("Ada holds the ace")

        monkeypatch.setattr(dealing, "make_secret", fail_once)
        work.advance_work(night.lane)
        assert (Table.objects.count(), len(waiting(night))) == (2, 5)
        assert told(dealer)[-1].endswith("ValueError")


def test_the_draw_holds_no_lock_and_takes_in_what_happened_meanwhile(dealer, clock, monkeypatch):
    night, (leaver, *others, latecomer) = schedule(dealer), crowd(5)
    call_roll(night, [leaver, *others], clock)
    depth = len(connection.atomic_blocks)

    def draw_slowly(*arguments, **named):
        assert len(connection.atomic_blocks) == depth
        drawn = build_line_up(*arguments, **named)
        sign_ups.withdraw_sign_up(leaver, night.pk)
        sign_ups.sign_up(latecomer, night.pk)
        return drawn

    monkeypatch.setattr("league.nights.dealing.build_line_up", draw_slowly)
    tick(clock, night.starts_at)
    assert seated(night) == {frozenset([*others, latecomer])}
