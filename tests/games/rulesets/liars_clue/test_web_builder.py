"""What the builder's ticks mean."""

import operator

import pytest
from django.http import QueryDict
from django.utils.http import urlencode
from hypothesis import example, given
from hypothesis import strategies as st

from games.rulesets.liars_clue.cards import CARDS, FACES, HANDS, NUMBERS
from games.rulesets.liars_clue.common_questions import COMMON_QUESTIONS
from games.rulesets.liars_clue.web.forms import read_ask
from games.rulesets.liars_clue.wording import spell_out
from tests.games.rulesets.liars_clue.table import RULES

JOINTS = {"": lambda first, _: first, "and": operator.and_, "or": operator.or_, "xor": operator.ne}
card_lists = st.tuples(st.sets(st.sampled_from(CARDS), min_size=1), st.booleans())


def hands_meant_by(form):
    """The question must also be legal, and have words."""
    ask = read_ask(QueryDict(urlencode({"seat": 1} | form, doseq=True)))
    question = RULES.read_move(ask.as_json()).question
    assert str(spell_out(question)).endswith("?")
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
