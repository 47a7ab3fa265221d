import pytest

from league.standings import seasons
from league.standings.seasons import Title
from tests.dealing import won_by
from tests.league.api.calling import answer, error_code
from tests.league.standings.common import imported, march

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


def test_a_closed_season_names_its_champion_who_need_not_have_the_most_chips(cast, visitor):
    season = march(title=Title("play-offs", 2))
    imported(cast[0], 5)
    imported(cast[1], 3)
    assert "champions" not in answer(visitor.get("/standings", season="march"))
    seasons.close_season(None, season, early=True)
    assert answer(visitor.get("/standings", season="march"))["champions"] == []
    season.champions.set([cast[1]])  # As the final does.
    for order in ("chips", "title"):
        final = answer(visitor.get("/standings", season="march", order=order))
        assert (final["items"][0]["player"], final["champions"]) == ("Ada", ["Ben"])
