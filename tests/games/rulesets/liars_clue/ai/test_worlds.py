from itertools import permutations, product
from random import Random

import pytest

from games.rulesets.liars_clue.ai.doubt import list_plain_questions
from games.rulesets.liars_clue.ai.worlds import Worlds
from games.rulesets.liars_clue.cards import FACES, HANDS, NUMBERS
from games.rulesets.liars_clue.hand_sets import ONLY, select_true
from games.rulesets.liars_clue.random_play import pick_random_ask
from games.rulesets.liars_clue.truth import Side, answer_question
from games.rulesets.liars_clue.wording import word_question
from tests.games.rulesets.liars_clue.table import DEAL, DIAMOND, QUEEN, RIGHT, guess, read, table


def deals_for(seat):
    seen = DEAL.hands[seat] + DEAL.revealed
    piles = ([card for card in cards if card not in seen] for cards in (NUMBERS, FACES))
    for orders in product(*map(permutations, piles)):
        hands = [*zip(*orders, strict=True)]
        yield (*hands[:seat], DEAL.hands[seat], *hands[seat:])


def fits(deal, entry):
    said = answer_question(entry.question, deal[entry.seat], asker=entry.asker, answerer=entry.seat)
    return said == entry.answer


@pytest.mark.parametrize("seat", range(4))
def test_the_worlds_are_the_deals_that_a_search_of_every_deal_finds(seat):
    game, random, deals = table(), Random(seat), [*deals_for(seat)]
    for _question in range(24):
        game = game.act(game.state.turn, pick_random_ask(game.state.turn, random))
        deals = [deal for deal in deals if fits(deal, game.state.questions[-1])]
        assert sorted(Worlds.of(game.view(seat)).each()) == sorted(deals)
    assert 0 < len(deals) < 50


def test_a_finished_games_open_hands_are_not_looked_at():
    assert Worlds.of(guess(table(), 1, RIGHT).view(0)).size == 576


def test_a_nested_question_is_true_of_the_hands_that_the_rules_say():
    either = {"or": [{"not": QUEEN}, {"any": ["AS"]}, {"and": [DIAMOND, {"any": ["2S", "3H"]}]}]}
    question = read({"xor": [either, {"not": {"any": ["JC", "6H"]}}]})
    assert select_true(question) == sum(ONLY[hand] for hand in HANDS if question.is_true_of(hand))


def test_every_plain_question_is_legal_short_and_filed_under_its_own_hands():
    for hands, plain in list_plain_questions().items():
        assert select_true(read(plain.question.as_json())) == hands
    longest = max(list_plain_questions().values(), key=lambda plain: plain.length)
    assert len(str(word_question(longest.question, Side.LEFT))) < 150
