import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from games.rulesets.liars_clue.cards import CARDS, FACES, HANDS, NUMBERS
from games.rulesets.liars_clue.questions import measure_depth, measure_size
from tests.games.rulesets.liars_clue.table import DIAMOND, QUEEN, RULES, asking, read, refusal


def nested(levels):
    return DIAMOND if levels == 1 else {"not": nested(levels - 1)}


@pytest.mark.parametrize(
    ("question", "faces"),
    [
        (DIAMOND, "JD QD KD"),
        ({"not": DIAMOND}, "JC QC KC"),
        ({"and": [DIAMOND, QUEEN]}, "QD"),
        ({"or": [DIAMOND, QUEEN]}, "QC JD QD KD"),
        ({"xor": [DIAMOND, QUEEN]}, "QC JD KD"),
        ({"and": [QUEEN]}, "QC QD"),
    ],
)
def test_statements_are_joined_by_not_and_or_and_exactly_one_of_two(question, faces):
    assert [face for face in FACES if read(question).is_true_of(("AS", face))] == faces.split()
    assert read(question).as_json() == question


def test_a_list_is_true_of_a_hand_with_either_card_in_it():
    question = read({"any": ["AS", "KD"]})
    assert sum(question.is_true_of(hand) for hand in HANDS) == 11


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ({}, "exactly one key"),
        ({**DIAMOND, "not": QUEEN}, "exactly one key"),
        ({**DIAMOND, "not": None}, "exactly one key"),
        ({"hidden": ["AS"]}, "exactly one key"),
        ({"cards": ["AS"]}, "exactly one key"),
        ({"operand": QUEEN}, "exactly one key"),
        ({"not": None}, "exactly one key"),
        ({"not": [QUEEN]}, "exactly one key"),
        ("Do you hold a queen?", "exactly one key"),
        ({"any": []}, "cannot be empty"),
        ({"and": []}, "cannot be empty"),
        ({"or": []}, "cannot be empty"),
        ({"any": "AS"}, "any takes a list"),
        ({"and": QUEEN}, "and takes a list"),
        ({"any": ["AS", "AS"]}, "the same card twice"),
        ({"any": ["7S"]}, "not in this game"),
        ({"any": ["as"]}, "not in this game"),
        ({"xor": [QUEEN]}, "exactly two"),
        ({"xor": [QUEEN] * 3}, "exactly two"),
        ({"or": [QUEEN] * 40}, "at most 40 parts"),
        (nested(7), "at most 6 deep"),
        (nested(500), "nested too deeply"),
        ({"and": [{"or": [{"and": [{"or": [{"not": {"any": []}}]}]}]}]}, "cannot be empty"),
    ],
)
def test_a_malformed_question_is_refused_with_its_reason(question, reason):
    assert reason in refusal(RULES.read_move, asking(question))


def test_forty_parts_and_six_levels_are_allowed():
    assert measure_size(read({"or": [QUEEN] * 39})) == 40
    assert measure_depth(read(nested(6))) == 6


def describing(hands):
    faces = {number: [face for face in FACES if (number, face) in hands] for number in NUMBERS}
    rows = [{"and": [{"any": [n]}, {"any": faces[n]}]} for n in NUMBERS if faces[n]]
    return {"or": rows} if rows else {"not": {"any": [*CARDS]}}


@settings(derandomize=True, deadline=None, max_examples=40, database=None)
@given(st.sets(st.sampled_from(HANDS)))
@example(set())
@example(set(HANDS))
def test_any_set_of_the_36_hands_fits_in_19_objects_nested_3_deep(hands):
    question = read(describing(hands))
    assert {hand for hand in HANDS if question.is_true_of(hand)} == hands
    assert measure_size(question) <= 19
    assert measure_depth(question) <= 3


def test_the_schema_gives_each_form_of_question_exactly_one_key():
    schema = RULES.move_schema()["$defs"]
    choices = schema["Ask"]["properties"]["question"]["oneOf"]
    forms = [schema[choice["$ref"].removeprefix("#/$defs/")] for choice in choices]
    assert [form["required"] for form in forms] == [["any"], ["not"], ["and"], ["or"], ["xor"]]
    assert all([*form["properties"]] == form["required"] for form in forms)
    assert all(form["additionalProperties"] is False for form in forms)
    cards = schema["AnyOf"]["properties"]["any"]
    assert (cards["items"]["enum"], cards["minItems"], cards["uniqueItems"]) == ([*CARDS], 1, True)
