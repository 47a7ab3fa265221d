import pytest
from pydantic import ValidationError

from games.rulesets.liars_clue.ruleset import Options
from tests.games.rulesets.liars_clue.table import QUEEN, RULES, asking, guessing, refusal


def test_a_guess_names_its_cards_in_either_order():
    assert RULES.read_move(guessing(["QD", "4S"])).as_json() == guessing(["4S", "QD"])
    assert RULES.read_move(guessing(["4S", "QD"])).as_json() == guessing(["4S", "QD"])


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (guessing(["AS", "2S"]), "one number card and one face card"),
        (guessing(["QD", "QD"]), "one number card and one face card"),
        (guessing(["7S", "QD"]), "not in this game"),
        (guessing(["4S"]), "cards.1: Field required"),
        (guessing(["4S", "QD", "KD"]), "at most 2 items"),
        ({"type": "guess"}, "cards: Field required"),
        ({**guessing(["4S", "QD"]), "seat": 1}, "seat: Extra inputs"),
        (asking(QUEEN, seat=4), "seat: Input should be less"),
        (asking(QUEEN, seat=-1), "seat: Input should be greater"),
        (asking(QUEEN, seat=True), "seat: Input should be a valid integer"),
        (asking(QUEEN, seat="1"), "seat: Input should be a valid integer"),
    ],
)
def test_a_malformed_move_is_refused_with_its_reason(move, reason):
    assert reason in refusal(RULES.read_move, move)


def test_there_is_no_move_to_pass():
    assert "'ask', 'guess'" in refusal(RULES.read_move, {"type": "pass"})


def test_guesses_are_not_sealed_unless_the_table_chooses():
    assert Options().sealed is False


@pytest.mark.parametrize("options", [{"sealed": 1}, {"sealed": "true"}, {"secret": True}])
def test_options_are_strict(options):
    with pytest.raises(ValidationError):
        Options.model_validate(options)
