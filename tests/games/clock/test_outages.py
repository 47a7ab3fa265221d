import pytest
from django.utils import timezone

from games.clock import sweep as sweeping
from games.clock.sweep import sweep
from games.notices.models import Kind, Notice
from games.tables import revisions
from games.tables.actions import play
from games.tables.models import Heartbeat
from games.tables.timing import grace, pauses, proposals
from tests.conftest import START
from tests.dealing import LIARS_CLUE, deal
from tests.games.tables.common import HOUR, MINUTE, SECOND, closings, log, time_left


@pytest.fixture(autouse=True)
def with_grace(settings):
    settings.OUTAGE_SECONDS = 30


@pytest.fixture
def table(cast, clock):
    """With four hours left, at the last sweep before the gap."""
    table = deal(cast[:3], pace="brisk")
    table.claim(0, 1)
    clock.shift(44 * HOUR)
    sweep()
    return table


def test_after_thirty_hours_down_every_move_is_there_and_four_hours_remain(table, clock):
    state = table.game.state
    clock.shift(30 * HOUR)
    sweep()
    assert (table.game.state, table.table.deadline) == (state, timezone.now() + 4 * HOUR)


def test_an_outage_takes_none_of_the_time_to_agree_to_a_pause(table, clock):
    proposals.agree_to_pause(table.players[0], table.id, 1)
    clock.shift(50 * HOUR)
    sweep()
    assert table.table.proposal_lapses_at == timezone.now() + 48 * HOUR


def test_an_outage_is_given_back_once(table, clock):
    clock.shift(30 * HOUR)
    sweep()
    clock.shift(2 * SECOND)
    sweep()
    assert (time_left(table), len(log(table, "outage"))) == (4 * HOUR - 2 * SECOND, 1)
    assert Heartbeat.objects.get().at == timezone.now()


@pytest.mark.parametrize(("gap", "lost"), [(30, 30), (31, 0)])
def test_only_a_gap_longer_than_outage_seconds_is_an_outage(table, clock, gap, lost):
    clock.shift(gap * SECOND)
    sweep()
    assert time_left(table) == 4 * HOUR - lost * SECOND


def test_no_heartbeat_yet_is_no_outage(cast, clock):
    table = deal(cast[:3])
    table.expire(clock)
    assert (closings(table), log(table, "outage")) == (["1-claim"], [])


def test_zero_outage_seconds_turns_the_grace_off(table, clock, settings):
    settings.OUTAGE_SECONDS = 0
    clock.shift(30 * HOUR)
    sweep()
    assert closings(table) == ["1-claim"]


def test_until_the_next_sweep_moves_and_pages_add_the_time_themselves(table, clock):
    beat = grace.get_last_beat()
    clock.shift(30 * HOUR)
    table.claim(2)
    table.ready(2)
    assert (time_left(table), grace.get_last_beat()) == (4 * HOUR, beat)
    sweep()
    assert (time_left(table), table.sight(2).todo) == (4 * HOUR, False)


def test_got_it_closes_no_phase_that_an_outage_keeps_open(cast, clock):
    table = deal(cast[:4], LIARS_CLUE)
    sweep()
    clock.shift(30 * HOUR)
    table.guess(2, right=False)
    assert (table.key, closings(table)) == ("turn-1", [])


def test_a_phase_that_opened_in_the_gap_gets_only_the_part_that_it_was_open_for(table, clock):
    clock.shift(10 * HOUR)
    table.ready(0, 1, 2)
    clock.shift(3 * HOUR)
    sweep()
    assert (table.key, time_left(table)) == ("1-bluff", 72 * HOUR)
    assert log(table, "outage") == ["The site was down, so the deadline moves back by 3 hours."]


def test_a_phase_whose_time_was_up_before_the_gap_gets_nothing(table, clock):
    Heartbeat.objects.update(at=table.table.deadline)
    clock.shift(30 * HOUR)
    sweep()
    assert (closings(table), log(table, "outage")) == (["1-claim"], [])


def test_a_start_that_fell_in_the_gap_is_dealt_with_its_whole_first_phase(cast, clock):
    table = deal(cast[:3], starts_at=START + HOUR)
    sweep()
    clock.shift(30 * HOUR)
    sweep()
    assert (time_left(table), log(table, "outage")) == (48 * HOUR, [])


def test_the_time_and_the_new_heartbeat_are_written_together_or_not_at_all(
    table, clock, monkeypatch
):
    before = (table.table.deadline, grace.get_last_beat())
    clock.shift(30 * HOUR)
    with monkeypatch.context() as patch:
        patch.setattr(Heartbeat, "save", lambda _row: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            sweep()
    assert (table.table.deadline, grace.get_last_beat()) == before
    sweep()
    assert time_left(table) == 4 * HOUR


@pytest.mark.parametrize(
    ("gap", "said", "notices"),
    [
        (45 * SECOND, "45 seconds", 0),
        (5 * MINUTE, "5 minutes", 0),
        (HOUR, "1 hour", 0),
        (HOUR + MINUTE, "1 hour and 1 minute", 3),
    ],
)
def test_the_log_tells_of_any_outage_and_a_notice_of_one_past_an_hour(
    table, clock, gap, said, notices
):
    token = revisions.make_token(table.sight(None))
    clock.shift(gap)
    sweep()
    assert log(table, "outage") == [f"The site was down, so the deadline moves back by {said}."]
    assert Notice.objects.filter(kind=Kind.INTERRUPTION).count() == notices
    assert not revisions.is_current(table.id, token)


@pytest.mark.parametrize(
    "story",
    [
        "pause wait resume wait sweep",
        "wait pause wait resume wait sweep",
        "wait pause wait sweep resume",
        "wait sweep pause wait resume sweep",
        "wait pause resume pause wait resume wait",
    ],
)
def test_time_is_never_given_twice_for_a_pause_and_an_outage(table, clock, story):
    steps = {
        "wait": lambda: clock.shift(10 * HOUR),
        "pause": lambda: pauses.pause_table(table.id),
        "resume": lambda: pauses.resume_table(table.id),
        "sweep": sweep,
    }
    for step in story.split():
        steps[step]()
    assert time_left(table) == 4 * HOUR


def test_a_long_backlog_is_no_outage(cast, clock, monkeypatch):
    backlog, waiting = [deal(cast[:3], pace="live") for _table in range(3)], deal(cast[:3])
    close = play.close_if_due

    def close_slowly(table_id):
        close(table_id)
        clock.shift(20 * SECOND)

    monkeypatch.setattr(play, "close_if_due", close_slowly)
    monkeypatch.setattr(sweeping, "monotonic", lambda: timezone.now().timestamp())
    backlog[0].expire(clock)
    sweep()
    assert [closings(table) for table in backlog] == [["1-claim"]] * 3
    assert waiting.table.deadline == START + 48 * HOUR
