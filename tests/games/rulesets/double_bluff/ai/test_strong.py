from random import Random
from statistics import fmean

import pytest

from games.engine.events import SPECTATOR
from games.engine.game import Game
from games.rulesets.double_bluff.claims import is_true
from tests.games.rulesets.double_bluff.matches import finish_phase, match
from tests.games.rulesets.double_bluff.table import (
    HANDS,
    RULES,
    claim,
    give,
    random_game,
    settled,
    table,
)

STRONG = RULES.bots["strong"]


def lies(game):
    random, view = Random(4), game.view(0)
    return fmean(not is_true(STRONG.move(view, random), view.hand) for _ in range(100))


@pytest.mark.parametrize("seats", RULES.seat_counts)
@pytest.mark.slow
def test_every_bot_plays_legally_at_every_size(seats):
    random, game = Random(seats), Game.deal(RULES, b"secret", seats, {})
    names = [*RULES.bots][::-1]
    for key in ("1-claim", "1-bluff", "2-exchange", "2-claim", "2-bluff"):
        # The other seats of a large table only claim, which keeps this quick.
        if game.phase and key.endswith("claim"):
            game = finish_phase(game, names * 4, random)
        for seat, name in zip(game.todo, names, strict=False):
            while move := RULES.bots[name].move(game.view(seat), random):
                game = game.act(seat, move)
            assert seat not in game.todo
        game = game.expire() if game.phase else game


@pytest.mark.parametrize(("seats", "seed"), [(3, 0), (4, 1), (5, 2), (7, 3)])
def test_it_takes_over_any_seat_at_any_moment(seats, seed):
    for game in [*random_game(seats, seed, diligence=0.7)][1::2]:
        assert finish_phase(game, ["strong"] * seats, Random(seed)).phase == game.phase


@pytest.mark.parametrize("name", RULES.bots)
def test_a_bot_with_nothing_to_do_makes_no_move(name):
    views = (table().view(SPECTATOR), settled(table()).view(0), settled(table(round=5)).view(0))
    assert [RULES.bots[name].move(view, Random(1)) for view in views] == [None] * 3


@pytest.mark.parametrize(("rival", "least"), [("random", 0.75), ("honest", 0.9), ("bluffer", 0.6)])
@pytest.mark.slow
def test_it_calls_the_baselines_rightly(rival, least):
    results = [match(("strong", *[rival] * 4), seed)[-1].result for seed in range(10)]
    own = [result.statistics[0] for result in results]
    assert sum(each["calls_right"] for each in own) > least * sum(each["calls"] for each in own)
    assert fmean(result.scores[0] - fmean(result.scores[1:]) for result in results) > 2


def test_it_lies_about_half_the_time_to_strangers():
    assert 0.35 < lies(Game.deal(RULES, b"secret", 5, {})) < 0.7


def test_it_mostly_lies_to_believers_and_mostly_tells_doubters_the_truth():
    believing = doubting = Game.deal(RULES, b"secret", 5, {})
    everyone = [(voter, claimant) for voter in range(5) for claimant in range(5)]
    for _round in range(2):
        believing = settled(believing).expire()
        doubting = settled(doubting, wrong=everyone).expire()
    assert 0.75 < lies(believing) < 1
    assert 0 < lies(doubting) < 0.25


def test_it_has_a_claim_for_a_hand_of_certainties():
    game = table("JKR JKR", *HANDS)
    assert game.act(0, STRONG.move(game.view(0), Random(1))).view(0).claim.card == "JKR"


def test_it_calls_a_claim_that_its_own_gift_disproves_a_lie():
    game = table("2S 3S 4S 5S JKR AH", "2C 3C 4C 5C AD KH", HANDS[2])
    game = give(settled(game, wrong=[(0, 1)]), 0, 1, "AH").expire()
    game = claim(claim(game, 0, "2S"), 1, "KH", "highest_of_suit").expire()
    assert STRONG.move(game.view(0), Random(1)).verdict == "lie"
    assert STRONG.verdict(game.view(2), 1, Random(1)) == "truth"


def test_it_gives_a_creditor_their_own_card_back():
    game = settled(table(), wrong=[(1, 0), (2, 0)])
    game = give(give(game, 1, 0, "2C"), 2, 0, "2D").expire()
    view = settled(game, wrong=[(0, 2)]).view(0)
    assert {STRONG.move(view, Random(seed)).card for seed in range(10)} == {"2D"}


def test_it_judges_a_position_beyond_a_hand_that_has_shrunk():
    game = claim(settled(table(), wrong=[(1, 0)]), 1, "2C", position=5)
    game = give(game, 1, 0, "3C").expire().expire()
    assert STRONG.verdict(game.view(0), 1, Random(1)) == "lie"
