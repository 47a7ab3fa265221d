import pytest

from tests.dealing import won_by
from tests.league.api.calling import answer, error_code

STANDINGS = [
    {"rank": 1, "player": "Dev", "chips": 10},
    {"rank": 2, "player": "Ada", "chips": 5},
    {"rank": 2, "player": "Cleo", "chips": 5},
    {"rank": 4, "player": "Ben", "chips": 0},
]


@pytest.fixture
def four_games(cast):
    for winner in (3, 2, 0, 3):
        won_by(cast[winner], cast[:4])


@pytest.mark.usefixtures("four_games")
def test_equal_chips_share_a_rank_in_gambler_order(visitor, django_assert_num_queries):
    with django_assert_num_queries(2):
        assert answer(visitor.get("/standings")) == {"items": STANDINGS, "count": 4}


@pytest.mark.usefixtures("four_games")
def test_a_later_page_keeps_the_ranks(visitor):
    page = answer(visitor.get("/standings", limit=1, offset=2))
    assert page == {"items": STANDINGS[2:3], "count": 4}


def test_an_unranked_game_pays_nothing(cast, visitor):
    won_by(cast[0], cast[:4], ranked=False)
    assert answer(visitor.get("/standings")) == {"items": [], "count": 0}


def test_an_unknown_season_is_not_taken_for_all_time(visitor):
    assert error_code(visitor.get("/standings", season="1"), 404) == "unknown_season"
