from datetime import timedelta

from games.clock.sweep import sweep
from games.exceptions import Conflict
from games.tables.timing import pauses
from tests.dealing import LIARS_CLUE, deal, open_table, won_by
from tests.games.tables.common import HOUR, closings, log, time_left
from tests.refusals import refused

WEEK = timedelta(weeks=1)


def test_five_hours_remain_after_each_of_two_pauses_one_across_an_outage(cast, clock, settings):
    table = deal(cast[:3])
    clock.shift(43 * HOUR)
    for outage_seconds in (0, 30):
        sweep()
        settings.OUTAGE_SECONDS = outage_seconds
        pauses.pause_table(table.id)
        clock.shift(WEEK)
        sweep()
        pauses.resume_table(table.id)
        sweep()
        assert (table.key, time_left(table)) == ("1-claim", 5 * HOUR)
    assert (len(log(table, "paused")), len(log(table, "resumed"))) == (2, 2)


def test_a_paused_table_takes_no_move_and_no_ready(cast):
    table = deal(cast[:4], LIARS_CLUE, pace="brisk")
    pauses.pause_table(table.id)
    for attempt in (table.ask, table.guess, table.ready):
        with refused(Conflict, "paused"):
            attempt(0)
    assert table.sight(0).deadline is None
    assert table.view(0).hand


def test_moves_and_ready_outlast_a_pause(cast):
    table = deal(cast[:3], pace="brisk")
    table.claim(0)
    table.ready(0, 1)
    pauses.pause_table(table.id)
    pauses.resume_table(table.id)
    table.ready(2)
    assert (table.key, table.view(1).polls) == ("1-bluff", (0,))


def test_a_pause_does_not_reopen_an_overdue_phase(cast, clock):
    table = deal(cast[:3])
    clock.shift(49 * HOUR)
    pauses.pause_table(table.id)
    pauses.resume_table(table.id)
    sweep()
    assert closings(table) == ["1-claim"]


def test_only_a_running_table_pauses_and_only_a_paused_one_resumes(cast):
    paused, running = deal(cast[:3]), deal(cast[:3])
    pauses.pause_table(paused.id)
    neither = [open_table(cast[0]), won_by(cast[0], cast[:4])]
    for table in (paused, *neither):
        with refused(Conflict, "not_running"):
            pauses.pause_table(table.id)
    for table in (running, *neither):
        with refused(Conflict, "not_paused"):
            pauses.resume_table(table.id)
