import pytest
from django.utils import timezone

from games.engine.ruleset import Step
from games.exceptions import Conflict, Illegal
from games.tables import revisions
from games.tables.actions import play
from tests.dealing import LIARS_CLUE, deal
from tests.games.tables.common import HOUR, closings
from tests.refusals import refused


@pytest.fixture
def table(cast):
    table = deal(cast[:3], pace="brisk")
    table.claim(0, 1, 2)
    return table


def readiness(table):
    return [table.sight(seat).ready for seat in range(3)]


@pytest.mark.parametrize("pace", ["brisk", "live"])
def test_the_last_ready_closes_the_phase_at_once(cast, pace):
    table = deal(cast[:3], pace=pace)
    table.ready(0, 1)
    assert closings(table) == []
    table.ready(2)
    assert closings(table) == ["1-claim"]


def test_an_official_table_never_closes_early(cast):
    table = deal(cast[:3])
    table.ready(0, 1, 2)
    assert (closings(table), table.sight(0).can_be_ready) == ([], False)


def test_the_next_phase_has_its_whole_length_and_nobody_is_ready_in_it(table, clock):
    clock.shift(HOUR)
    table.ready(0, 1, 2)
    assert table.table.deadline == timezone.now() + 72 * HOUR
    assert readiness(table) == [False] * 3


def test_a_new_move_clears_its_makers_ready_alone(table):
    table.ready(0, 1)
    table.claim(0, position=2)
    assert readiness(table) == [False, True, False]


def test_a_refused_move_leaves_ready_as_it_was(table):
    table.ready(0)
    with pytest.raises(Illegal):
        table.claim(0, position=99)
    assert table.sight(0).ready


def test_ready_can_be_taken_back(table):
    table.ready(0)
    play.set_ready(table.players[0], table.id, "1-claim", False)
    table.ready(1, 2)
    assert closings(table) == []


def test_a_stale_or_late_ready_is_refused(table, clock):
    table.ready(0, 1, 2)
    with refused(Conflict, "phase_closed"):
        play.set_ready(table.players[2], table.id, "1-claim", True)
    clock.move_to(table.table.deadline)
    with refused(Conflict, "deadline_passed"):
        table.ready(2)
    assert readiness(table) == [False] * 3


def test_an_open_turn_of_liars_clue_has_no_ready_and_ends_with_its_question(cast):
    table = deal(cast[:4], LIARS_CLUE, pace="brisk")
    with refused(Illegal, "no_ready"):
        table.ready(0)
    table.ask(0)
    assert table.key == "turn-2"


def test_nobody_waits_for_a_player_who_is_out(cast):
    table = deal(cast[:4], LIARS_CLUE, pace="brisk", options={"sealed": True})
    table.guess(3, right=False)
    table.ready(0, 1, 2, 3)
    assert [table.sight(seat).can_be_ready for seat in (0, 3)] == [True, False]
    with refused(Illegal, "out"):
        table.ready(3)
    table.ready(0, 1, 2)
    assert closings(table) == ["turn-1", "turn-2"]


def test_the_phase_closes_when_a_move_puts_out_the_only_player_not_ready(cast, monkeypatch):
    table = deal(cast[:4], LIARS_CLUE, pace="brisk", options={"sealed": True})

    def resign(_rules, state, seat, _move, _chance):
        return Step(state.with_out(seat))

    monkeypatch.setattr(type(table.table.ruleset), "act", resign)
    table.ready(0, 1, 2)
    table.guess(3)
    assert closings(table) == ["turn-1"]


def test_nobody_is_told_how_many_are_ready_unless_that_is_a_term(table):
    token = revisions.make_token(table.sight(1))
    table.ready(0)
    assert table.sight(1).ready_count is None
    assert revisions.is_current(table.id, token)


@pytest.mark.parametrize("viewer", [1, None])
def test_a_table_that_shows_ready_tells_of_each_change_in_the_number_and_no_other(cast, viewer):
    table = deal(cast[:3], pace="brisk", shows_ready=True)

    def after(change):
        token = revisions.make_token(table.sight(viewer))
        change()
        return table.sight(viewer).ready_count, not revisions.is_current(table.id, token)

    assert after(lambda: table.claim(0)) == ((0, 3), False)
    assert after(lambda: table.ready(0)) == ((1, 3), True)
    assert after(lambda: table.ready(0)) == ((1, 3), False)
    assert after(lambda: table.claim(0, position=2)) == ((0, 3), True)


def test_there_is_no_ready_count_where_ready_closes_nothing(cast):
    assert deal(cast[:3], shows_ready=True).sight(0).ready_count is None
    assert deal(cast[:4], LIARS_CLUE, pace="brisk", shows_ready=True).sight(0).ready_count is None
