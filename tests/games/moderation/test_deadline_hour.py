from datetime import UTC, datetime, timedelta

import pytest

from games.clock.sweep import sweep
from games.moderation.deadline_hour import round_deadline
from games.moderation.models import HouseRules
from tests.conftest import START
from tests.dealing import LIARS_CLUE, deal

DAY = timedelta(days=1)


def at_hour(hour, zone="Europe/London"):
    HouseRules.objects.create(pk=1, time_zone=zone, deadline_hour=hour)


def utc(text):
    return datetime.fromisoformat(f"2030-{text}").replace(tzinfo=UTC)


def test_without_an_hour_a_phase_lasts_its_own_length(cast):
    assert deal(cast[:4], LIARS_CLUE).table.deadline == START + DAY


@pytest.mark.parametrize(
    ("hour", "zone", "due", "rounded"),
    [
        (20, "UTC", "03-05 12:00", "03-05 20:00"),
        (20, "UTC", "03-05 20:00", "03-05 20:00"),
        (20, "UTC", "03-05 20:05:00", "03-05 20:00"),
        (20, "UTC", "03-05 20:05:01", "03-06 20:00"),
        (0, "UTC", "03-05 00:00:02", "03-05 00:00"),
        (0, "UTC", "03-05 23:59", "03-06 00:00"),
        (20, "Asia/Kolkata", "03-05 23:00", "03-06 14:30"),
        (20, "America/Los_Angeles", "03-05 01:00", "03-05 04:00"),
        # The clocks go forward on 31 March and back on 27 October.
        (20, "Europe/London", "03-30 21:00", "03-31 19:00"),
        (20, "Europe/London", "10-26 21:00", "10-27 20:00"),
        (1, "Europe/London", "03-30 12:00", "03-31 01:00"),
        (1, "Europe/London", "10-26 12:00", "10-27 00:00"),
    ],
)
def test_a_deadline_is_rounded_up_to_the_hour_on_the_leagues_wall(db, hour, zone, due, rounded):
    at_hour(hour, zone)
    assert round_deadline(utc(due)) == utc(rounded)


def deadlines(table, clock, phases):
    """Each phase is closed by a sweep that is two seconds late."""
    found = [table.table.deadline]
    while len(found) < phases:
        clock.move_to(found[-1] + timedelta(seconds=2))
        sweep()
        found.append(table.table.deadline)
    return [f"{deadline:%d %H:%M:%S}" for deadline in found]


@pytest.mark.parametrize(
    ("dealt", "expected"),
    [
        ("03-04 12:00", ["05 20:00:00", "06 20:00:00", "07 20:00:00"]),
        ("10-25 12:00", ["26 19:00:00", "27 20:00:00", "28 20:00:00"]),
        # The short day has 23 hours, and a phase never gets less than its 24.
        ("03-29 12:00", ["30 20:00:00", "01 19:00:00", "02 19:00:00"]),
    ],
)
def test_a_late_sweep_adds_no_day_and_a_clock_change_cuts_no_phase(cast, clock, dealt, expected):
    at_hour(20)
    clock.move_to(utc(dealt))
    assert deadlines(deal(cast[:4], LIARS_CLUE), clock, 3) == expected


def test_the_live_pace_is_not_rounded(cast):
    at_hour(20)
    table = deal(cast[:4], LIARS_CLUE, pace="live")
    assert table.table.deadline == START + timedelta(minutes=2)
