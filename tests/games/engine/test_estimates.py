import pytest

from games.engine.estimates import of_counts, of_shares


@pytest.mark.parametrize(
    ("won", "games", "low", "high"),
    [(50, 100, 0.4038, 0.5962), (10, 10, 0.7225, 1), (0, 20, 0, 0.1611)],
)
def test_a_share_has_wilsons_interval(won, games, low, high):
    estimate = of_shares([1] * won + [0] * (games - won))
    assert estimate == pytest.approx((won / games, low, high), abs=1e-4)


def test_a_count_reaches_about_two_standard_errors_each_way():
    assert of_counts([6, 8, 6, 8]) == pytest.approx((7, 5.8684, 8.1316), abs=1e-4)
