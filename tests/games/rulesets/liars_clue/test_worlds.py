from itertools import permutations, product
from random import Random

import pytest

from games.rulesets.liars_clue.cards import FACES, HANDS, NUMBERS
from games.rulesets.liars_clue.hand_sets import ONLY, true_of
from games.rulesets.liars_clue.plain_questions import plain_questions
from games.rulesets.liars_clue.random_moves import random_ask
from games.rulesets.liars_clue.truth import answer
from games.rulesets.liars_clue.wording import wording
from games.rulesets.liars_clue.worlds import Worlds
from tests.games.rulesets.liars_clue.table import DEAL, DIAMOND, QUEEN, RIGHT, guess, read, table


def deals_for(seat):
    seen = DEAL.hands[seat] + DEAL.revealed
    piles = ([card for card in cards if card not in seen] for cards in (NUMBERS, FACES))
    for orders in product(*map(permutations, piles)):
        hands = [*zip(*orders, strict=True)]
        yield (*hands[:seat], DEAL.hands[seat], *hands[seat:])


def fits(deal, entry):
    said = answer(entry.question, deal[entry.seat], asker=entry.asker, answerer=entry.seat)
    return said == entry.answer


@pytest.mark.parametrize("seat", range(4))
def test_the_worlds_are_the_deals_that_a_search_of_every_deal_finds(seat):
    game, random, deals = table(), Random(seat), [*deals_for(seat)]
    for _question in range(24):
        game = game.act(game.state.turn, random_ask(game.state.turn, random))
        deals = [deal for deal in deals if fits(deal, game.state.questions[-1])]
        assert sorted(Worlds.of(game.view(seat)).each()) == sorted(deals)
    assert 0 < len(deals) < 50


def test_a_finished_games_open_hands_are_not_looked_at():
    assert Worlds.of(guess(table(), 1, RIGHT).view(0)).size == 576


def test_a_nested_question_is_true_of_the_hands_that_the_rules_say():
    either = {"or": [{"not": QUEEN}, {"any": ["AS"]}, {"and": [DIAMOND, {"any": ["2S", "3H"]}]}]}
    question = read({"xor": [either, {"not": {"any": ["JC", "6H"]}}]})
    assert true_of(question) == sum(ONLY[hand] for hand in HANDS if question.is_true_of(hand))


def test_every_plain_question_is_legal_short_and_filed_under_its_own_hands():
    for hands, plain in plain_questions().items():
        assert true_of(read(plain.question.as_json())) == hands
    longest = max(plain_questions().values(), key=lambda plain: plain.length)
    assert len(str(wording(longest.question))) < 150
