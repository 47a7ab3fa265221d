import jsonschema_rs

from games.engine.registry import get_registry
from tests.dealing import DOUBLE_BLUFF, LIARS_CLUE
from tests.league.api.calling import a_claim, answer


def games_by_slug(caller):
    return {game["slug"]: game for game in answer(caller.get("/games"))["items"]}


def test_each_game_is_listed_with_its_title_and_seat_counts(visitor):
    games = games_by_slug(visitor)
    assert (games[LIARS_CLUE]["title"], games[LIARS_CLUE]["seats"]) == ("Liar's Clue", [4])
    assert games[DOUBLE_BLUFF]["seats"] == [*range(3, 17)]


def test_a_games_schemas_take_its_own_moves_and_options_and_no_others(visitor, bluff):
    games, claim, sealed = games_by_slug(visitor), a_claim(bluff, 0), {"sealed": True}
    assert jsonschema_rs.is_valid(games[DOUBLE_BLUFF]["moves"], claim)
    assert not jsonschema_rs.is_valid(games[LIARS_CLUE]["moves"], claim)
    assert jsonschema_rs.is_valid(games[LIARS_CLUE]["options"], sealed)
    assert not jsonschema_rs.is_valid(games[DOUBLE_BLUFF]["options"], sealed)


def test_the_games_are_paged(visitor):
    everything = answer(visitor.get("/games"))
    page = answer(visitor.get("/games", limit=1, offset=1))
    assert page == {"count": len(everything["items"]), "items": everything["items"][1:2]}


def test_a_game_whose_pages_do_not_load_is_left_out(visitor, monkeypatch):
    monkeypatch.setattr(type(get_registry().newest()[LIARS_CLUE]), "web_half", "nowhere:Pages")
    games = games_by_slug(visitor)
    assert DOUBLE_BLUFF in games
    assert LIARS_CLUE not in games
