from collections import Counter
from itertools import combinations
from random import Random

import pytest

from games.engine.cards import DECK
from games.rulesets.double_bluff.ai.knowledge import Gift, recall_knowledge
from games.rulesets.double_bluff.ai.odds import estimate_fit, estimate_positions
from games.rulesets.double_bluff.claims import KINDS, is_true
from games.rulesets.double_bluff.moves import Claim
from tests.games.rulesets.double_bluff.table import bluffing, cards, give, settled, table

UNSEEN = cards("2H 3S 5H 8C 8H 9D 10H QS KH AH AC JKB")


def pool_of(unseen):
    return dict.fromkeys(DECK, 0) | Counter(unseen)


def claims(kind, most):
    places = [None] if kind == "only_of_suit" else range(1, most + 1)
    return [Claim(card="9H", kind=kind, position=position) for position in places]


def share_true(claim, hands):
    return sum(is_true(claim, ("9H", *hand)) for hand in hands) / len(hands)


@pytest.mark.parametrize("kind", KINDS)
def test_with_one_deck_the_odds_are_those_of_every_possible_hand(kind):
    hands = list(combinations(UNSEEN, 3))
    for claim in claims(kind, 5):
        chances = estimate_positions(claim, 4, pool_of(UNSEEN), {})
        assert estimate_fit(claim, chances) == pytest.approx(share_true(claim, hands))


@pytest.mark.parametrize("kind", KINDS)
def test_cards_that_may_be_there_count_by_their_chances(kind):
    kept = [("JH", "4H", *rest) for rest in combinations(UNSEEN, 1)]
    passed_on = [("JH", *rest) for rest in combinations(UNSEEN, 2)]
    for claim in claims(kind, 4):
        chances = estimate_positions(claim, 4, pool_of(UNSEEN), {"JH": 1, "4H": 0.25})
        expected = 0.25 * share_true(claim, kept) + 0.75 * share_true(claim, passed_on)
        assert estimate_fit(claim, chances) == pytest.approx(expected)


@pytest.mark.parametrize("kind", KINDS)
def test_with_several_decks_the_odds_are_near_those_of_sampled_hands(kind):
    random = Random(3)
    unseen = random.sample(DECK * 3, 100)
    hands = [("KH", *random.sample(unseen, 10)) for _ in range(1500)]
    for claim in claims(kind, 6):
        chances = estimate_positions(claim, 12, pool_of(unseen), {"KH": 1})
        assert estimate_fit(claim, chances) == pytest.approx(share_true(claim, hands), abs=0.03)


def test_a_seat_rules_out_its_hand_and_all_that_was_published():
    known = recall_knowledge(bluffing(settled(table()).expire()).view(0), 2)
    seen = [card for card, copies in known.pool.items() if not copies]
    assert seen == [*cards("2S 3S 4S 5S 6S 7S 6C 7C 6D 7D")]


def test_a_gift_is_there_at_first_and_less_surely_after_its_receiver_has_paid():
    game = give(settled(table(), wrong=[(0, 1)]), 0, 1, "2S").expire()
    assert recall_knowledge(bluffing(game).view(0), 2).gifts == [Gift("2S", 1, 1)]
    game = give(settled(game, wrong=[(1, 2)]), 1, 2, "3C").expire()
    known = recall_knowledge(bluffing(game).view(0), 3)
    assert (known.gifts, known.pool["2S"]) == ([Gift("2S", 1, 0.8)], pytest.approx(0.2))


def test_a_gift_that_comes_back_is_no_longer_there():
    game = give(settled(table(), wrong=[(0, 1)]), 0, 1, "2S").expire()
    game = give(settled(game, wrong=[(1, 0)]), 1, 0, "2S").expire()
    assert recall_knowledge(bluffing(game).view(0), 3).gifts == []
