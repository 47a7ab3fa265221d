import pytest

from games.engine.malformed import MAX_FAULT_LENGTH, MAX_NESTING, explain_errors, is_too_deep
from games.engine.ruleset import IllegalMove
from tests.games.engine.toy import Toy


def nested(levels):
    data = 1
    for level in range(levels):
        data = [data] if level % 2 else {"key": data}
    return data


def refusal(data):
    with pytest.raises(IllegalMove) as refused:
        Toy().read_move(data)
    return str(refused.value.sentence)


def test_nesting_is_allowed_up_to_a_limit():
    assert not is_too_deep(nested(MAX_NESTING - 1))
    assert is_too_deep(nested(MAX_NESTING))


def test_a_move_too_deep_for_recursion_is_refused():
    assert refusal(nested(5000)) == "That move is nested too deeply."


@pytest.mark.parametrize("data", [None, 3, "bid", [], {}, {"type": "fold"}, {"type": ["bid"]}])
def test_what_is_not_a_move_is_refused(data):
    assert refusal(data).startswith("That move is malformed: ")


def test_a_refusal_names_the_field():
    assert refusal({"type": "bid", "seat": 0}) == "That move is malformed: amount: Field required."


def test_only_the_first_three_faults_are_named():
    faults = [{"loc": ("cards", place), "msg": "Value error, no."} for place in range(9)]
    assert explain_errors(faults) == "cards.0: no; cards.1: no; cards.2: no."


def test_a_fault_that_quotes_long_input_is_cut_short():
    assert len(refusal({"type": "x" * 10_000})) < MAX_FAULT_LENGTH + 50


def test_a_fault_can_always_be_sent_as_utf_8():
    assert explain_errors([{"loc": ("\ud800",), "msg": "no"}]) == "?: no."
