"""What the builder's ticks mean."""

import operator

import pytest
from django.http import QueryDict
from django.utils.http import urlencode
from hypothesis import example, given
from hypothesis import strategies as st

from games.rulesets.liars_clue.cards import CARDS, FACES, HANDS, NUMBERS
from games.rulesets.liars_clue.common_questions import COMMON_QUESTIONS
from games.rulesets.liars_clue.truth import Side
from games.rulesets.liars_clue.web.forms import read_ask
from games.rulesets.liars_clue.wording import word_question
from tests.games.rulesets.liars_clue.table import RULES

JOINTS = {"": lambda first, _: first, "and": operator.and_, "or": operator.or_, "xor": operator.ne}
card_lists = st.tuples(st.sets(st.sampled_from(CARDS), min_size=1), st.booleans())


def hands_meant_by(form):
    """The question must also be legal, and have words."""
    ask = read_ask(QueryDict(urlencode({"seat": 1} | form, doseq=True)), asker=0)
    question = RULES.read_move(ask.as_json()).question
    assert str(word_question(question, Side.LEFT)).rstrip(")’").endswith("?")
    return {hand for hand in HANDS if question.is_true_of(hand)}


@given(st.sets(st.sampled_from(HANDS), min_size=1))
@example({*HANDS})
@example({*zip(NUMBERS, FACES, strict=True)})
def test_any_set_of_hands_gives_a_legal_question_that_means_just_those(hands):
    assert hands_meant_by({"shape": "hands", "hand": ["-".join(hand) for hand in hands]}) == hands


@given(card_lists, st.sampled_from([*JOINTS]), card_lists)
def test_two_lists_mean_what_their_joint_says(first, joint, second):
    form = {"shape": "lists", "joint": joint}
    for name, (cards, is_denied) in (("first", first), ("second", second)):
        form |= {name: [*cards], f"{name}-holds": "none" if is_denied else "some"}

    def fits(hand, cards, is_denied):
        return cards.isdisjoint(hand) == is_denied

    meant = {hand for hand in HANDS if JOINTS[joint](fits(hand, *first), fits(hand, *second))}
    assert hands_meant_by(form) == meant


@pytest.mark.parametrize("left_over", [{}, {"hand": "AS-JC", "first": "AS", "joint": "or"}])
def test_a_common_question_ignores_ticks_on_the_other_sheets(left_over):
    for key, common in COMMON_QUESTIONS.items():
        meant = {hand for hand in HANDS if common.question.is_true_of(hand)}
        assert hands_meant_by({"common": key} | left_over) == meant


@pytest.mark.parametrize(
    ("seat", "lying"), [(1, "AS 2S 3H"), (2, "AS 4S 5H"), (3, "2S 4S 6H")], ids=str
)
def test_the_logicians_blocks_follow_the_seat_that_is_asked(seat, lying):
    liars = {hand for hand in HANDS if hand[0] in lying}
    kings = {hand for hand in HANDS if "K" in hand[1]}
    joined = {"shape": "lists", "first-holds": "lie", "joint": "and", "second": ["KC", "KD"]}
    assert hands_meant_by({"seat": seat, "common": "lie"}) == liars
    assert hands_meant_by({"seat": seat} | joined) == liars & kings
    assert hands_meant_by({"seat": seat, "common": "king", "indirect": "on"}) == liars ^ kings


def test_the_largest_grid_can_be_asked_indirectly():
    hands = {*zip(NUMBERS, FACES, strict=True)}
    form = {"shape": "hands", "hand": ["-".join(hand) for hand in hands], "indirect": "on"}
    assert hands_meant_by(form) == hands ^ hands_meant_by({"common": "lie"})
