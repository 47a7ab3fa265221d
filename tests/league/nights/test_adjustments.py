import pytest

from games.exceptions import Conflict, Illegal
from league.nights import adjustments, rescheduling, sign_ups
from tests.dealing import DOUBLE_BLUFF
from tests.league.nights.common import (
    call_roll,
    crowd,
    drawn,
    enter,
    everyone_seated,
    journal,
    plan,
    schedule,
    seated,
    tick,
)
from tests.refusals import refused


def one_of(table):
    return min(table, key=lambda member: member.pk)


@pytest.fixture
def ten(dealer):
    return crowd(10)


@pytest.fixture
def bluff(dealer, ten, clock):
    night = schedule(dealer, DOUBLE_BLUFF)
    call_roll(night, ten, clock)
    return night


@pytest.fixture
def clue(dealer, ten, clock):
    night = schedule(dealer)
    call_roll(night, ten, clock)
    return night


def test_a_swap_is_logged_and_dealt(bluff, dealer, clock):
    left, right = drawn(bluff)
    pair = {one_of(left), one_of(right)}
    adjustments.swap_players(dealer, bluff.pk, *pair)
    tick(clock, bluff.starts_at)
    assert seated(bluff) == {frozenset(left ^ pair), frozenset(right ^ pair)}
    assert journal()[-1].startswith("Swapped #")


def test_a_move_outlives_a_withdrawal_and_a_late_sign_up(bluff, dealer, outsider):
    left, right = drawn(bluff)
    mover = one_of(left)
    quitter = one_of(left - {mover})
    adjustments.move_player(dealer, bluff.pk, mover, one_of(right))
    sign_ups.withdraw_sign_up(quitter, bluff.pk)
    sign_ups.sign_up(outsider, bluff.pk)
    assert drawn(bluff) == [left - {mover, quitter} | {outsider}, right | {mover}]


def test_an_adjustment_before_the_roll_call_holds_for_those_who_confirm(dealer, ten, clock):
    night = schedule(dealer, DOUBLE_BLUFF)
    enter(night, ten)
    left, right = drawn(night)
    mover, silent = one_of(left), one_of(right)
    adjustments.move_player(dealer, night.pk, mover, silent)
    call_roll(night, [each for each in ten if each != silent], clock)
    assert drawn(night) == [left - {mover}, right - {silent} | {mover}]


def test_a_move_that_makes_an_illegal_table_is_refused(clue, dealer):
    before = drawn(clue)
    with refused(Illegal, "seat_count"):
        adjustments.move_player(dealer, clue.pk, *map(one_of, before))
    assert drawn(clue) == before


def test_a_waiting_member_can_be_swapped_in_and_the_other_goes_last(clue, dealer, ten, clock):
    with refused(Illegal, "not_seated"):
        adjustments.move_player(dealer, clue.pk, ten[9], ten[0])
    adjustments.swap_players(dealer, clue.pk, ten[9], ten[0])
    sign_ups.withdraw_sign_up(ten[1], clue.pk)
    tick(clock, clue.starts_at)
    assert everyone_seated(clue) == {*ten[2:]}


def test_both_must_be_in_the_draw_and_at_different_tables(clue, dealer, ten, outsider):
    with refused(Conflict, "not_drawn"):
        adjustments.swap_players(dealer, clue.pk, ten[0], outsider)
    with refused(Illegal, "same_table"):
        adjustments.swap_players(dealer, clue.pk, *[*drawn(clue)[0]][:2])


def test_a_redraw_gives_other_tables_and_undoes_adjustments(bluff, dealer):
    first = drawn(bluff)
    adjustments.move_player(dealer, bluff.pk, *map(one_of, first))
    adjustments.redraw_night(dealer, bluff.pk)
    assert [*map(len, drawn(bluff))] == [5, 5]
    assert drawn(bluff)[0] not in first


def test_a_new_table_size_undoes_adjustments(bluff, dealer):
    adjustments.move_player(dealer, bluff.pk, *map(one_of, drawn(bluff)))
    rescheduling.change_night(dealer, bluff.pk, plan(DOUBLE_BLUFF, table_size=10))
    assert [*map(len, drawn(bluff))] == [10]
