from collections import Counter
from random import Random

import pytest

from games.rulesets.double_bluff.claims import is_true, list_kinds, list_true_claims
from games.rulesets.double_bluff.moves import Claim
from tests.games.rulesets.double_bluff.table import HANDS, RULES, bluffing, cards, exchanging, table

HAND = "2S 7H 7H JKB"
DRAWS = 2000


def legal_claims(hand):
    return [
        Claim(card=card, kind=kind, position=position)
        for card in dict.fromkeys(hand)
        for kind in list_kinds(card)
        for position in ([None] if kind == "only_of_suit" else range(1, len(hand) + 1))
    ]


def shares(name, game):
    random, view = Random(2), game.view(0)
    moves = Counter(RULES.bots[name].move(view, random) for _ in range(DRAWS))
    return {move: times / DRAWS for move, times in moves.items()}


@pytest.mark.parametrize("hand", [HAND, "5C 9H AS AD AH", "JKB JKR", "3D 3D"])
def test_the_true_claims_are_the_legal_ones_that_are_true(hand):
    true = [claim for claim in legal_claims(cards(hand)) if is_true(claim, cards(hand))]
    assert Counter(list_true_claims(cards(hand))) == Counter(true)


def test_random_picks_a_card_then_a_kind_then_a_position_evenly():
    expected = {}
    for claim in legal_claims(cards(HAND)):
        positions = 4 if claim.position else 1
        expected[claim] = HAND.count(claim.card) / 4 / len(list_kinds(claim.card)) / positions
    assert shares("random", table(HAND, *HANDS)) == pytest.approx(expected, abs=0.015)


def test_honest_picks_evenly_among_true_claims():
    expected = dict.fromkeys(list_true_claims(cards(HAND)), 1 / 11)
    assert shares("honest", table(HAND, *HANDS)) == pytest.approx(expected, abs=0.02)


def test_bluffer_is_honest_half_the_time_and_else_one_place_off():
    expected = dict.fromkeys(list_true_claims(cards(HAND)), 1 / 2 / 11)
    for claim in list_true_claims(cards(HAND)):
        for position in (others := {None: [], 1: [2], 2: [1, 3], 3: [2, 4]}[claim.position]):
            expected[claim.but(position=position)] = 1 / 2 / 10 / len(others)
    assert shares("bluffer", table(HAND, *HANDS)) == pytest.approx(expected, abs=0.015)


@pytest.mark.parametrize(("name", "believed"), [("random", 0.5), ("honest", 1), ("bluffer", 0.5)])
def test_honest_believes_all_and_the_others_toss_a_coin(name, believed):
    votes = {move.verdict: share for move, share in shares(name, bluffing(table())).items()}
    assert votes["truth"] == pytest.approx(believed, abs=0.04)


@pytest.mark.parametrize("name", ["random", "honest", "bluffer"])
def test_they_give_any_card(name):
    game = exchanging(chosen=[(0, 1)])
    given = {move.card: share for move, share in shares(name, game).items()}
    assert given == pytest.approx(dict.fromkeys(cards(HANDS[0]), 1 / 6), abs=0.03)
