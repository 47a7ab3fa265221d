import pytest

from games.tables import revisions
from games.tables.actions import substitution
from games.tables.timing import absence
from tests.dealing import LIARS_CLUE, deal
from tests.games.tables.common import MINUTE, all_that_shows, closings


def sealed(cast, pace="brisk"):
    return deal(cast[:4], LIARS_CLUE, pace=pace, options={"sealed": True})


def without_the_first(table, clock, misses=2):
    """Seat 0 lets so many turns pass, and the others take theirs."""
    while table.sight(0).mine.missed < misses:
        if turn := table.view(None).turn:
            table.ask(turn)
        table.expire(clock)
    assert table.table.phase.playing == (0, 1, 2, 3)
    return table


def phases_closed_by(table, *ready):
    before = len(closings(table))
    table.ready(*ready)
    return len(closings(table)) - before


@pytest.mark.parametrize(
    ("pace", "misses", "closed"), [("brisk", 1, 0), ("brisk", 2, 1), ("official", 2, 0)]
)
def test_two_misses_count_as_ready_where_a_phase_can_close_early(cast, clock, pace, misses, closed):
    table = without_the_first(sealed(cast, pace), clock, misses)
    assert phases_closed_by(table, 1, 2, 3) == closed


def test_a_visit_makes_the_table_wait_again_and_shows_to_nobody(cast, clock):
    table = without_the_first(sealed(cast), clock)
    before = [all_that_shows(table.sight(seat)) for seat in (1, None)]
    token = revisions.make_token(table.sight(1))
    absence.record_return(table.sight(0))
    assert [all_that_shows(table.sight(seat)) for seat in (1, None)] == before
    assert revisions.is_current(table.id, token)
    assert phases_closed_by(table, 1, 2, 3) == 0


def test_a_move_makes_the_table_wait_again(cast, clock):
    table = without_the_first(sealed(cast), clock)
    table.guess(0, right=False)
    assert phases_closed_by(table, 1, 2, 3) == 0


def test_at_a_table_that_everyone_left_each_phase_needs_a_real_ready(cast, clock):
    table = sealed(cast)
    for _turn in range(8):
        table.expire(clock)
    places = [table.sight(seat).mine for seat in range(4)]
    assert all(place.is_absent for place in places)
    assert not absence.are_all_ready(places)
    assert phases_closed_by(table, 3) == 1


def test_giving_up_a_move_with_ready_is_a_miss_but_no_absence(cast):
    table = sealed(cast)
    for _turn in range(5):
        table.ready(0, 1, 2, 3)
    assert (table.sight(0).mine.missed, table.sight(0).mine.is_absent) == (2, False)


def test_a_substitute_answers_only_for_the_phases_after_their_first(cast, clock, outsider):
    table = deal(cast[:3])
    table.claim(0, 1)
    clock.move_to(table.table.deadline - MINUTE)
    substitution.replace_player(table.id, table.players[2], outsider)
    table.expire(clock)
    assert table.sight(2).mine.missed == 0
    table.expire(clock)
    assert table.sight(2).mine.missed == 1
