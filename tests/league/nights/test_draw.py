from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

from league.nights.draw import count_meetings, count_repeats, draw_tables
from tests.league.nights.repeats import repeat_meetings

STRANGERS, ANY = count_meetings([]), range(3, 17)


def sizes(tables):
    return sorted(len(table) for table in tables if table)


@pytest.mark.parametrize(
    ("players", "legal", "preferred", "expected"),
    [
        (0, ANY, 5, []),
        (2, ANY, 5, []),
        (3, ANY, 5, [3]),
        (7, ANY, 5, [7]),
        (8, ANY, 5, [4, 4]),
        (17, ANY, 5, [5, 6, 6]),
        (17, ANY, 16, [8, 9]),
        (40, ANY, 5, [5] * 8),
        (11, [4], 4, [4, 4]),
        (12, [4, 5], 5, [4, 4, 4]),
        (11, [4, 5], 4, [5, 5]),
    ],
)
def test_it_seats_as_many_as_it_can_near_the_preferred_size(players, legal, preferred, expected):
    assert sizes(draw_tables(range(players), legal, preferred, STRANGERS, 0)) == expected


@given(
    st.lists(st.none() | st.integers(0, 3), max_size=24),
    st.sets(st.integers(2, 7), min_size=1, max_size=3),
    st.sets(st.integers(0, 23)),
)
def test_whatever_was_kept_the_front_of_the_queue_sits_once_at_legal_tables(homes, legal, pinned):
    queue = range(len(homes))
    kept = [[player for player in queue if homes[player] == table] for table in range(4)]
    tables = draw_tables(queue, legal, min(legal), STRANGERS, 0, kept, pinned)

    totals = {0}
    for size in legal:
        totals = {total + size * tables for total in totals for tables in range(13)}
    assert sorted(chain(*tables)) == [*range(max(n for n in totals if n <= len(queue)))]
    assert set(sizes(tables)) <= legal


def test_the_seed_decides_the_tables():
    met = count_meetings([range(4), range(4, 8)])
    first, again, other = (draw_tables(range(16), [4], 4, met, seed) for seed in (1, 1, 2))
    assert first == again != other


def test_old_opponents_are_parted():
    met = count_meetings(range(start, start + 4) for start in range(0, 16, 4))
    assert [count_repeats(table, met) for table in draw_tables(range(16), [4], 4, met, 0)] == [
        0
    ] * 4


def test_over_a_season_it_has_under_a_quarter_of_the_repeats_of_random_seating():
    assert 4 * repeat_meetings(5, 0, remembers=True) < repeat_meetings(5, 0, remembers=False)


class TestKeptTables:
    def test_legal_ones_stay_however_far_from_the_preferred_size_and_however_familiar(self):
        kept = [[0, 1, 2], [3, 4, 5, 6, 7, 8, 9]]
        assert draw_tables(range(10), ANY, 5, count_meetings(kept), 0, kept) == kept

    def test_a_newcomer_joins_the_smaller_one(self):
        kept = [[0, 1, 2, 3, 4], [5, 6, 7]]
        assert draw_tables(range(9), ANY, 5, STRANGERS, 0, kept) == [kept[0], [5, 6, 7, 8]]

    def test_one_that_is_too_small_borrows_a_player_who_is_not_pinned(self):
        kept = [[0, 1, 2, 3, 4], [5, 6]]
        tables = draw_tables(range(7), ANY, 5, STRANGERS, 0, kept, pinned={0, 1, 3, 4})
        assert [sorted(table) for table in tables] == [[0, 1, 3, 4], [2, 5, 6]]

    @pytest.mark.parametrize(("pinned", "expected"), [(0, [4, 0]), (3, [0, 4])])
    def test_of_two_that_must_merge_the_one_with_a_pinned_player_stays(self, pinned, expected):
        tables = draw_tables(range(4), [4], 4, STRANGERS, 0, [[0, 1], [2, 3]], {pinned})
        assert [*map(len, tables)] == expected

    @pytest.mark.parametrize("size", [3, 5, 8])
    def test_in_a_large_night_they_all_stay(self, size):
        kept = [[*range(start, start + size)] for start in range(0, 30 * size, size)]
        assert draw_tables(range(30 * size), ANY, 5, STRANGERS, 0, kept) == kept

    def test_in_a_large_night_only_as_many_break_up_as_must(self):
        kept = [[*range(start, start + 3)] for start in range(0, 240, 3)]
        tables = draw_tables(range(240), [4], 4, STRANGERS, 0, kept)
        assert sum(table[:3] == before for table, before in zip(tables, kept, strict=True)) == 60
