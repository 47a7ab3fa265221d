"""“Would you lie to me?” and “Would you say yes if I asked …?”, against the rules."""

from itertools import permutations, product

import pytest

from games.rulesets.liars_clue.cards import HANDS, SEATS
from games.rulesets.liars_clue.common_questions import COMMON_QUESTIONS
from games.rulesets.liars_clue.truth import (
    answer_question,
    ask_if_lying,
    ask_if_saying_yes,
    find_side,
)
from tests.games.rulesets.liars_clue.table import DIAMOND, QUEEN, ask, heard, read, table

QUESTIONS = [common.question for common in COMMON_QUESTIONS.values()]
QUESTIONS.append(read({"xor": [QUEEN, {"not": DIAMOND}]}))
EVERY_CASE = [*product(permutations(SEATS, 2), HANDS)]
# With these, the player opposite lies to me.
LYING = {"any": ["5H", "AS", "4S"]}


def test_would_you_lie_is_true_just_of_a_liar_and_so_everyone_says_no():
    for (asker, answerer), hand in EVERY_CASE:
        question = ask_if_lying(find_side(answerer, seen_from=asker))
        admits_own_card = answer_question(
            read({"any": [hand[0]]}), hand, asker=asker, answerer=answerer
        )
        assert question.is_true_of(hand) != admits_own_card
        assert not answer_question(question, hand, asker=asker, answerer=answerer)


def test_would_you_say_yes_is_true_when_they_would_and_so_everyone_gives_away_the_truth():
    for ((asker, answerer), hand), inner in product(EVERY_CASE, QUESTIONS):
        seats = {"asker": asker, "answerer": answerer}
        question = ask_if_saying_yes(inner, find_side(answerer, seen_from=asker))
        assert question.is_true_of(hand) == answer_question(inner, hand, **seats)
        assert answer_question(question, hand, **seats) == inner.is_true_of(hand)


@pytest.mark.parametrize(
    ("question", "words"),
    [
        (LYING, "Would you lie to me? (Do you hold at least one of A♠, 4♠ and 5♥?)"),
        ({"xor": [LYING, QUEEN]}, "Would you say yes if I asked ‘Do you hold a queen?’"),
        ({"xor": [QUEEN, LYING]}, "Would you say yes if I asked ‘Do you hold a queen?’"),
        (
            {"xor": [LYING, {"and": [QUEEN, DIAMOND]}]},
            "Would you say yes if I asked ‘Do you hold Q♦?’",
        ),
        ({"and": [LYING, QUEEN]}, "Would you lie to me, and is it true that you hold a queen?"),
        (
            {"or": [LYING, {"not": QUEEN}]},
            "Would you lie to me, or is it true that you do not hold a queen?",
        ),
    ],
)
def test_the_log_words_them_so_only_when_put_to_the_player_of_whom_it_is_true(question, words):
    assert f"“{words}”" in heard(ask(table(), question, of=2))[0]
    for neighbour in (1, 3):
        assert "Would you" not in heard(ask(table(), question, of=neighbour))[0]
