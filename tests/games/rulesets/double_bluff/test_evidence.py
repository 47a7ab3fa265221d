from games.rulesets.double_bluff.evidence import CallEvidence
from tests.games.rulesets.double_bluff.table import settled, table


def was_wrong(voter, **round):
    seen = CallEvidence().observe(settled(table(), **round).state)
    return {each.other: each.happened for each in seen if each.player == voter}


def test_a_call_left_blank_beside_others_counts_as_wrong():
    assert was_wrong(0, silent=[(0, 1)]) == was_wrong(0, wrong=[(0, 1)]) == {1: True, 2: False}


def test_a_round_with_no_calls_or_no_claim_says_nothing_of_a_player():
    assert was_wrong(0, silent=[(0, 1), (0, 2)]) == {}
    assert was_wrong(0, absent=[0], wrong=[(0, 1)]) == {}
