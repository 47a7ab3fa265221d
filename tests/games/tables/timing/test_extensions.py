from datetime import timedelta

import pytest

from games.clock.sweep import sweep
from games.exceptions import Conflict, Forbidden, Illegal
from games.moderation.models import HouseRules
from games.tables.actions import substitution
from games.tables.timing import extensions, pauses
from tests.dealing import LIARS_CLUE, deal
from tests.games.tables.common import HOUR, MINUTE, closings, log, time_left
from tests.refusals import refused


def extend(table, seat):
    extensions.use_extension(table.players[seat], table.id, table.key)


@pytest.mark.parametrize(
    ("pace", "added", "words"), [("official", 24 * HOUR, "24 hours"), ("live", 2 * MINUTE, "2 min")]
)
def test_each_player_adds_a_day_once_and_everyone_is_told(cast, pace, added, words):
    table = deal(cast[:3], pace=pace)
    before = time_left(table)
    extend(table, 0)
    with refused(Conflict, "extension_used"):
        extend(table, 0)
    extend(table, 1)
    assert time_left(table) == before + 2 * added
    assert f"{table.players[0]} uses their extension, so everyone has {words}" in log(table)[-2]
    assert [table.sight(seat).can_extend for seat in (0, 2, None)] == [False, True, False]


def test_a_late_stale_or_paused_extension_is_refused_and_not_used_up(cast, clock):
    table = deal(cast[:3])
    clock.move_to(table.table.deadline)
    with refused(Conflict, "deadline_passed"):
        extend(table, 0)
    sweep()
    with refused(Conflict, "phase_closed"):
        extensions.use_extension(table.players[0], table.id, "1-claim")
    pauses.pause_table(table.id)
    with refused(Conflict, "paused"):
        extend(table, 0)
    pauses.resume_table(table.id)
    assert table.sight(0).can_extend


def test_a_table_can_allow_none_and_one_who_is_out_has_none(cast):
    with refused(Forbidden, "no_extensions"):
        extend(deal(cast[:3], allows_extensions=False), 0)
    table = deal(cast[:4], LIARS_CLUE)
    table.guess(2, right=False)
    with refused(Illegal, "out"):
        extend(table, 2)


def test_a_substitute_has_the_extension_only_if_the_seat_had_not_used_it(cast):
    table = deal(cast[:3])
    extend(table, 0)
    for seat in (0, 1):
        substitution.replace_player(table.id, table.players[seat], cast[3 + seat])
    assert [table.sight(seat).can_extend for seat in (0, 1)] == [False, True]


def test_an_extension_during_an_outage_neither_loses_nor_doubles_its_time(cast, clock, settings):
    settings.OUTAGE_SECONDS = 30
    table = deal(cast[:3])
    sweep()
    clock.shift(50 * HOUR)
    extend(table, 0)
    sweep()
    assert time_left(table) == 72 * HOUR


@pytest.fixture
def at_eight(cast):
    """Dealt at noon, and due at 20:00 two days later."""
    HouseRules.objects.create(pk=1, deadline_hour=20)
    return deal(cast[:3])


@pytest.mark.parametrize(("pause", "moved"), [(HOUR, 24 * HOUR), (2 * MINUTE, 2 * MINUTE)])
def test_resuming_keeps_the_leagues_hour_but_never_shortens(at_eight, clock, pause, moved):
    due = at_eight.table.deadline
    pauses.pause_table(at_eight.id)
    clock.shift(pause)
    pauses.resume_table(at_eight.id)
    assert at_eight.table.deadline == due + moved


def test_the_leagues_hour_does_not_reopen_a_phase_whose_time_was_up(at_eight, clock):
    clock.move_to(at_eight.table.deadline + HOUR)
    pauses.pause_table(at_eight.id)
    pauses.resume_table(at_eight.id)
    sweep()
    assert closings(at_eight) == ["1-claim"]


@pytest.mark.parametrize(("gap", "moved"), [(3 * HOUR, timedelta(1)), (HOUR / 2, HOUR / 2)])
def test_only_a_long_outage_moves_on_to_the_leagues_hour(at_eight, clock, settings, gap, moved):
    settings.OUTAGE_SECONDS, due = 30, at_eight.table.deadline
    sweep()
    clock.shift(gap)
    sweep()
    assert at_eight.table.deadline == due + moved
