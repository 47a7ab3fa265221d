import pytest

from games.rulesets.liars_clue.truth import HONEST_HOLDING, LYING_HOLDING, Side, answer_question
from tests.games.rulesets.liars_clue.table import DIAMOND, after_silence, ask, read, table


@pytest.mark.parametrize(
    ("number", "left_opposite_right"),
    [
        ("AS", "truth lie lie"),
        ("2S", "lie truth lie"),
        ("3H", "truth truth lie"),
        ("4S", "lie lie truth"),
        ("5H", "truth lie truth"),
        ("6H", "lie truth truth"),
    ],
)
def test_the_number_card_and_the_askers_side_fix_the_answer(number, left_opposite_right):
    honest = [word == "truth" for word in left_opposite_right.split()]
    for answerer in range(4):
        askers = [(answerer + step) % 4 for step in (1, 2, 3)]
        for face, fact in (("QD", True), ("QC", False)):
            said = [
                answer_question(read(DIAMOND), (number, face), asker=asker, answerer=answerer)
                for asker in askers
            ]
            assert said == [fact if truthful else not fact for truthful in honest]


@pytest.mark.parametrize(
    ("side", "truth", "lies"),
    [
        (Side.LEFT, "4S 5H 6H", "AS 2S 3H"),
        (Side.OPPOSITE, "2S 3H 6H", "AS 4S 5H"),
        (Side.RIGHT, "AS 3H 5H", "2S 4S 6H"),
    ],
)
def test_the_askers_table_is_the_same_seen_from_the_other_end(side, truth, lies):
    assert " ".join(HONEST_HOLDING[side]) == truth
    assert " ".join(LYING_HOLDING[side]) == lies


@pytest.mark.parametrize(("asker", "said"), [(0, True), (2, False), (3, False)])
def test_seat_one_with_4s_and_qd_admits_a_diamond_only_to_seat_zero(asker, said):
    game = ask(after_silence(asker, table()), DIAMOND, of=1)
    for viewer in (0, 1, 2, 3, "spectator"):
        assert game.view(viewer).as_json()["questions"] == [
            {"asker": asker, "seat": 1, "question": DIAMOND, "answer": said}
        ]
