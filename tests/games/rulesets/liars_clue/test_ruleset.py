from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.conformance import check, play_at_random
from games.engine.game import Game
from games.engine.registry import get_registry
from games.rulesets.liars_clue import LiarsClue
from games.rulesets.liars_clue.cards import CARDS
from tests.games.rulesets.liars_clue.table import DIAMOND, QUEEN, RULES, ask, guess


def test_the_game_is_installed_by_its_entry_point():
    assert isinstance(get_registry().get("liars-clue", 1), LiarsClue)


@pytest.mark.parametrize("sealed", [False, True])
@pytest.mark.slow
def test_the_ruleset_conforms(sealed):
    check(RULES, {"sealed": sealed}, games=4)


@settings(derandomize=True, deadline=None, max_examples=30, database=None)
@given(seed=st.integers(min_value=0), sealed=st.booleans())
def test_every_game_keeps_its_twelve_cards_and_ends(seed, sealed):
    for game in play_at_random(RULES, 4, {"sealed": sealed}, seed):
        view = game.view("dealer")
        hands = (*view.hands, view.revealed, view.hidden)
        assert sorted(card for hand in hands for card in hand) == sorted(CARDS)
        assert view.turn not in view.out
    assert sum(game.result.chips) <= 5


def transcript(ruleset):
    games = [Game.deal(ruleset, bytes(range(32)), 4, {})]
    for play in (
        lambda game: ask(game, DIAMOND, of=2),
        lambda game: ask(game, {"xor": [QUEEN, {"any": ["AS", "2S", "3H"]}]}, of=0),
        lambda game: guess(game, 0, ["AS", "JC"]),
        lambda game: game.expire(),
        lambda game: ask(game, {"not": {"any": ["4S"]}}, of=0),
        lambda game: guess(game, 2, game.state.deal.hidden),
    ):
        games.append(play(games[-1]))
    events = [event for game in games for event in game.step.events]
    return [f"{event.kind}, to {event.audience}: {event.sentence}" for event in events]


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_game_of_an_earlier_version_plays_out_as_it_always_has(version):
    golden = Path(__file__).with_name("transcript.txt").read_text(encoding="utf-8")
    assert transcript(get_registry().get("liars-clue", version)) == golden.splitlines()
