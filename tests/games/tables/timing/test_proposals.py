from datetime import timedelta

import pytest
from django.utils import timezone

from games.clock.sweep import sweep
from games.exceptions import Conflict, Forbidden, Illegal, RateLimited
from games.moderation import tables
from games.tables.actions import resignation, substitution
from games.tables.timing import proposals
from tests.dealing import LIARS_CLUE, deal
from tests.games.notices.common import each, headlines, post
from tests.games.tables.common import HOUR, MINUTE, SECOND, log, time_left, uninstalled
from tests.refusals import refused

DAY = timedelta(days=1)


@pytest.fixture
def table(cast):
    return deal(cast[:3])


def agree(table, *seats, days=3):
    for seat in seats:
        proposals.agree_to_pause(table.players[seat], table.id, days)


def play_on(table, *seats):
    for seat in seats:
        proposals.agree_to_resume(table.players[seat], table.id)


def test_the_last_to_agree_stops_the_clock_and_the_sweep_starts_it_again(table, clock):
    agree(table, 0, 1, 1)
    clock.shift(40 * HOUR)
    assert table.table.status == "running"
    agree(table, 2)
    clock.shift(3 * DAY - SECOND)
    sweep()
    with refused(Conflict, "paused_by_players"):
        table.claim(0)
    clock.shift(SECOND)
    sweep()
    assert (table.key, time_left(table)) == ("1-claim", 8 * HOUR)
    assert log(table, "paused") == ["All have agreed, so the clock stops for 3 days."]


def test_a_day_goes_at_the_tables_pace(cast):
    table = deal(cast[:3], pace="live")
    agree(table, 0, 1, 2)
    assert table.table.resumes_at == timezone.now() + 6 * MINUTE


def test_nobody_waits_for_one_who_is_out_or_has_resigned(cast):
    table = deal(cast[:4], LIARS_CLUE)
    table.guess(3, right=False)
    resignation.resign_seat(table.players[2], table.id)
    agree(table, 0, 1)
    assert table.table.status == "paused"


@pytest.mark.parametrize("how", ["resigns", "guesses wrong", "gives way to a bot"])
def test_the_pause_begins_when_the_last_player_awaited_drops_out(cast, how):
    table = deal(cast[:4], LIARS_CLUE)
    agree(table, 0, 1, 2)
    {
        "resigns": lambda: resignation.resign_seat(table.players[3], table.id),
        "guesses wrong": lambda: table.guess(3, right=False),
        "gives way to a bot": lambda: tables.seat_bot(None, table.id, table.players[3], "weak"),
    }[how]()
    assert (table.table.status, table.table.resumes_at) == ("paused", timezone.now() + 3 * DAY)


def test_the_pause_begins_when_a_deadline_puts_out_the_last_player_awaited(cast, clock):
    table = deal(cast[:4], LIARS_CLUE)
    for _turn in range(8):
        table.expire(clock)
    agree(table, 1, 2, 3)
    table.expire(clock)
    assert (table.table.status, table.table.time_left) == ("paused", DAY)


def test_a_resignation_that_closes_the_phase_pauses_the_next(cast):
    table = deal(cast[:3], pace="brisk")
    table.claim(0, 1, 2)
    table.ready(0, 1)
    agree(table, 0, 1)
    resignation.resign_seat(table.players[2], table.id)
    assert (table.table.status, table.key) == ("paused", "1-bluff")


def test_play_goes_on_when_the_last_player_awaited_for_that_resigns(table):
    agree(table, 0, 1, 2)
    play_on(table, 0, 1)
    resignation.resign_seat(table.players[2], table.id)
    assert table.table.status == "running"


def test_a_substitute_agrees_for_themselves(table, outsider):
    agree(table, 0, 1)
    substitution.replace_player(table.id, table.players[1], outsider)
    agree(table, 2)
    assert table.table.status == "running"


@pytest.mark.parametrize("how", ["declined", "lapsed"])
def test_agreement_does_not_carry_over_to_the_next_proposal(table, clock, how):
    agree(table, 0, 1)
    if how == "declined":
        proposals.decline_proposal(table.players[2], table.id)
    else:
        table.expire(clock)
    agree(table, 2, 1)
    assert table.table.status == "running"
    agree(table, 0)
    assert table.table.status == "paused"


def test_a_wrong_length_a_stranger_and_a_latecomer_are_refused(table, outsider, clock):
    for days in (0, 8, -1, 10**30):
        with refused(Illegal, "pause_length"):
            agree(table, 0, days=days)
    with pytest.raises(Forbidden):
        proposals.agree_to_pause(outsider, table.id, 1)
    agree(table, 0)
    with refused(Conflict, "other_proposal"):
        agree(table, 1, days=7)
    clock.move_to(table.table.deadline)
    with refused(Conflict, "deadline_passed"):
        agree(table, 1)


def test_a_game_has_fourteen_days_and_an_early_end_by_all_gives_the_rest_back(table, clock):
    agree(table, 0, 1, 2, days=7)
    clock.shift(2 * DAY)
    play_on(table, 0, 1)
    assert table.table.status == "paused"
    play_on(table, 2)
    for days in (7, 5):
        agree(table, 0, 1, 2, days=days)
        clock.shift(days * DAY)
        sweep()
    with refused(Conflict, "pauses_used"):
        agree(table, 0, days=1)
    with refused(Conflict, "not_paused_by_players"):
        play_on(table, 0)
    assert time_left(table) == 48 * HOUR


def test_nobody_can_flood_the_others_with_proposals(table):
    for _try in range(proposals.MAX_PROPOSALS_A_DAY):
        agree(table, 0)
        proposals.decline_proposal(table.players[0], table.id)
    with pytest.raises(RateLimited):
        agree(table, 0)


def test_a_pause_that_ends_without_its_plugin_waits_for_a_dealer(cast, clock):
    table = deal(cast[:4], LIARS_CLUE)
    agree(table, 0, 1, 2, 3)
    clock.shift(3 * DAY)
    with uninstalled():
        sweep()
    assert (table.table.status, table.table.resumes_at) == ("paused", None)
    assert "not installed" in table.table.fault


@pytest.mark.parametrize("proposal", ["pause", "play on"])
def test_those_in_favour_hear_once_that_a_proposal_has_lapsed(table, clock, proposal):
    if proposal == "pause":
        tables.extend_table(None, table.id, 3 * DAY)
        agree(table, 0, 1)
    else:
        agree(table, 0, 1, 2)
        play_on(table, 0, 1)
    clock.shift(2 * DAY - SECOND)
    sweep()
    post()
    assert log(table, "lapsed") == []
    clock.shift(SECOND)
    sweep()
    sweep()
    assert log(table, "lapsed") == ["Not everyone agreed in time, so the proposal is dropped."]
    assert headlines() == each(table.players[:2], "the proposal is dropped")


def test_a_proposal_that_outlived_its_game_lapses_unannounced(cast, clock):
    table = deal(cast[:4], LIARS_CLUE)
    agree(table, 0)
    table.guess(1)
    clock.shift(2 * DAY)
    sweep()
    assert log(table, "lapsed") == []


def test_a_proposal_that_lapsed_long_ago_is_no_news(table, clock):
    agree(table, 0)
    clock.shift(2 * DAY + proposals.STALE_AFTER)
    sweep()
    assert (log(table, "lapsed"), table.table.proposal_lapses_at) == ([], None)
