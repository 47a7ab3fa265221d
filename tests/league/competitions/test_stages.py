"""How a field is spread over a round's tables."""

import pytest

from games.exceptions import Illegal
from league.competitions import stages
from tests.dealing import DOUBLE_BLUFF, LIARS_CLUE
from tests.league.competitions.common import stage
from tests.refusals import refused


def test_seeds_are_dealt_out_back_and_forth():
    draw = stages.draw_tables(stage(DOUBLE_BLUFF, 5, 2), [0] * 10)
    assert (draw.tables, draw.byes) == ([[0, 3, 4, 7, 8], [1, 2, 5, 6, 9]], [])


def test_a_game_of_many_sizes_needs_no_bye():
    draw = stages.draw_tables(stage(DOUBLE_BLUFF, 5, 2), [0] * 13)
    assert ([*map(len, draw.tables)], draw.byes) == ([4, 4, 5], [])


def test_top_seeds_get_the_byes_but_not_twice():
    assert stages.draw_tables(stage(advancing=1), [0] * 10).byes == [0, 1]
    assert stages.draw_tables(stage(advancing=1), [1, 1, 0, 0, 0, 0]).byes == [2, 3]


@pytest.mark.parametrize(
    ("game", "size", "advancing"),
    [(LIARS_CLUE, 4, 1), (LIARS_CLUE, 4, 3), (DOUBLE_BLUFF, 3, 2), (DOUBLE_BLUFF, 16, 15)],
)
def test_every_field_is_seated_once_at_legal_tables_and_shrinks(game, size, advancing):
    terms = stage(game, size, advancing)
    for players in range(4, 129):
        draw = stages.draw_tables(terms, [0] * players)
        assert sorted(sum(draw.tables, draw.byes)) == [*range(players)]
        assert {*map(len, draw.tables)} <= {*stages.list_sizes(terms)}
        through = sum(stages.count_through(terms, len(table)) for table in draw.tables)
        assert through + len(draw.byes) < players


def test_a_plan_that_could_never_end_is_refused():
    with refused(Illegal, "advancing"):
        stage(advancing=4)
    with refused(Illegal, "seat_count"):
        stage(size=5)
    with refused(Illegal, "stages"):
        stages.complete_stages([stage(advancing=1)], stage("hosted", 2))
