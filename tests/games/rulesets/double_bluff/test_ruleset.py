from collections import Counter
from pathlib import Path
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from games.engine.cards import DECK
from games.engine.conformance import check
from games.engine.events import SPECTATOR
from games.engine.game import Game
from games.rulesets.double_bluff import DoubleBluff
from tests.games.rulesets.double_bluff.table import (
    HANDS,
    RULES,
    bluffing,
    cards_in_play,
    exchanging,
    give,
    log,
    random_game,
    settled,
    table,
    vote,
)

TRANSCRIPT = Path(__file__).with_name("transcript.txt")


class SomeSizes(DoubleBluff):
    """The smallest, the usual, one with copies and the largest."""

    seat_counts = (3, 5, 6, 16)


@pytest.mark.slow
def test_it_keeps_the_contract():
    check(SomeSizes(), games=1, samples=4)


@settings(derandomize=True, database=None, deadline=None, max_examples=25)
@given(st.integers(3, 9), st.integers(0, 10**6), st.sampled_from([0.3, 0.6, 0.85]))
@example(16, 0, 0.5)
@pytest.mark.slow
def test_cards_are_conserved_hands_match_counts_and_logs_and_the_game_ends(seats, seed, diligence):
    dealt, *games = random_game(seats, seed, diligence)
    for game in games:
        assert Counter(cards_in_play(game.state)) == Counter(DECK * game.state.decks)
        if game.phase and game.phase.name != "exchange":
            players = [game.state.players[seat] for seat in game.phase.playing]
            assert all(len(player.hand) == player.count > 1 for player in players)
    last = games[-1]
    assert last.result.winners
    assert last.state.round <= 5
    for seat in last.state.playing:
        hand = Counter(dealt.view(seat).hand)
        for _, kind, card, _ in log(last, seat):
            hand[card] += 1 if kind == "received" else -1
        assert hand == Counter(last.view(seat).hand)


def test_random_moves_do_what_is_left_before_changing_anything():
    random, game = Random(1), Game.deal(RULES, b"secret", 5, {})
    while game.phase:
        for seat in game.todo:
            view = game.view(seat)
            for _ in range(len(view.polls) or min(len(view.choose), len(view.hand)) or 1):
                game = game.act(seat, RULES.random_move(game.view(seat), random))
        assert game.todo == ()
        game = game.expire()


def test_there_is_no_random_move_where_none_is_legal():
    views = (
        table().view(SPECTATOR),
        exchanging("", *HANDS, out=[0]).view(0),
        bluffing(table(), absent=[1, 2]).view(0),
        settled(table(round=5)).view(0),
    )
    assert [RULES.random_move(view, Random(1)) for view in views] == [None] * 4


def transcript():
    """Scripted, since Python's generator may change and a stored game must not."""
    game, lines = Game.deal(RULES, b"golden", 4, {}), []
    while True:
        lines += [f"{event.audience}: {event.sentence}" for event in game.step.events]
        if not (phase := game.phase):
            return "\n".join([*lines, game.result.model_dump_json(), ""])
        if phase.name == "claim":
            game = bluffing(game, absent=[3], liars=[game.state.round % 3])
            continue
        for seat in phase.playing:
            view = game.view(seat)
            for other in view.polls[seat % 2 :]:
                game = vote(game, seat, other, "truth")
            for other in view.choose[:1]:
                game = give(game, seat, other, view.hand[0])
        game = game.expire()


def test_a_seeded_game_plays_as_it_always_has():
    assert transcript() == TRANSCRIPT.read_text(encoding="utf-8")
