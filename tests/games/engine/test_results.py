from games.engine.results import chips_each, places_by


def test_one_winner_gets_5_chips_two_get_2_three_get_1_and_more_get_none():
    assert [chips_each(winners) for winners in range(6)] == [0, 5, 2, 1, 0, 0]


def test_equals_share_a_place_and_the_next_is_skipped():
    assert places_by([(3,), (7,), (7,), (1,)]) == (3, 1, 1, 4)


def test_a_later_merit_only_breaks_a_tie():
    assert places_by([(1, 9), (2, 0), (2, 1)]) == (3, 2, 1)
