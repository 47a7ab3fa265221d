import pytest

from tests.games.rulesets.double_bluff.table import RULES, refusal


@pytest.mark.parametrize(
    "move",
    [
        {"type": "claim", "card": "7H", "kind": "highest", "position": 3},
        {"type": "claim", "card": "7H", "kind": "only_of_suit"},
        {"type": "vote", "seat": 2, "verdict": "lie"},
        {"type": "vote", "seat": 2, "verdict": None},
        {"type": "give", "seat": 2, "card": "10H"},
        {"type": "give", "seat": 0, "card": None},
    ],
)
def test_the_moves_of_the_api_are_read(move):
    assert RULES.read_move(move).model_dump(exclude_unset=True) == move


@pytest.mark.parametrize(
    ("move", "field"),
    [
        *(
            ({"type": "claim", "card": "7H", "kind": "highest", "position": bad}, "position")
            for bad in (True, "1", 1.0, 0, -1)
        ),
        *(({"type": "vote", "seat": bad, "verdict": "lie"}, "seat") for bad in (True, "1", -1)),
        ({"type": "claim", "card": "1H", "kind": "highest", "position": 1}, "card"),
        ({"type": "claim", "card": "7H", "kind": "middle", "position": 1}, "kind"),
        ({"type": "claim", "card": "7H", "kind": "only_of_suit", "true": True}, "true"),
        ({"type": "vote", "seat": 1}, "verdict"),
        ({"type": "vote", "seat": 1, "verdict": ["truth", "lie"]}, "verdict"),
        ({"type": "give", "seat": 1}, "card"),
    ],
)
def test_a_malformed_move_is_refused_with_its_field_named(move, field):
    assert f"malformed: {field}:" in refusal(RULES.read_move, move)
