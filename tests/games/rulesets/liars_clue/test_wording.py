import pytest

from games.engine.phrases import Phrase
from games.rulesets.liars_clue.cards import CARDS, HANDS
from games.rulesets.liars_clue.common_questions import COMMON_QUESTIONS, GROUPS
from games.rulesets.liars_clue.wording import spell_out
from tests.games.rulesets.liars_clue.table import DIAMOND, QUEEN, read


def any_of(cards):
    return {"any": cards.split()}


@pytest.mark.parametrize(
    ("question", "words"),
    [
        (any_of("KD JD QD"), "Do you hold a diamond?"),
        (QUEEN, "Do you hold a queen?"),
        (any_of("4S"), "Do you hold the 4♠?"),
        (any_of("AS 2S 4S"), "Do you hold a spade?"),
        (any_of("3H 5H 6H JD QD KD"), "Do you hold a red card?"),
        (any_of("AS 2S 3H"), "Is your number card 3 or lower?"),
        (any_of("5H 6H"), "Is your number card 5 or higher?"),
        (any_of("2S 3H 4S"), "Is your number card in the range 2 to 4?"),
        (any_of("KD AS 3H"), "Do you hold at least one of A♠, 3♥ and K♦?"),
        ({"not": QUEEN}, "Is it true that you do not hold a queen?"),
        ({"not": {"not": QUEEN}}, "Is it true that you hold a queen?"),
        ({"not": any_of("AS KD")}, "Is it true that you hold none of A♠ and K♦?"),
        ({"not": any_of("AS 2S")}, "Is it true that your number card is higher than 2?"),
        ({"not": any_of("5H 6H")}, "Is it true that your number card is lower than 5?"),
        ({"or": [QUEEN]}, "Do you hold a queen?"),
        (
            {"xor": [QUEEN, DIAMOND]},
            "Is exactly one of these true: you hold a queen; you hold a diamond?",
        ),
        (
            {"and": [QUEEN, {"or": [DIAMOND, any_of("AS")]}]},
            "Are both of these true: you hold a queen; "
            "(at least one of these is true: you hold a diamond; you hold the A♠)?",
        ),
        (
            {"not": {"and": [QUEEN, DIAMOND, any_of("AS")]}},
            "Is it true that it is not the case that "
            "(all of these are true: you hold a queen; you hold a diamond; you hold the A♠)?",
        ),
    ],
)
def test_a_question_is_read_back_in_plain_english(question, words):
    assert str(spell_out(read(question))) == words


def test_questions_that_mean_different_things_never_read_the_same():
    def joined(firsts, seconds):
        pairs = [[first, second] for first in firsts for second in seconds]
        return [{key: pair} for key in ("and", "or", "xor") for pair in pairs]

    singles = [QUEEN, {"not": DIAMOND}, any_of("AS KD")]
    doubles = joined(singles, singles)
    doubles += [{"not": double} for double in doubles]
    meanings = {}
    for question in map(read, doubles + joined(singles, doubles) + joined(doubles, singles)):
        meaning = [question.is_true_of(hand) for hand in HANDS]
        assert meanings.setdefault(str(spell_out(question)), meaning) == meaning


def test_the_longest_question_can_be_stored():
    phrase = spell_out(read({"or": [{"any": [*CARDS[1:]]}] * 39}))
    assert Phrase.model_validate_json(phrase.model_dump_json()) == phrase


def test_the_builder_offers_each_card_suit_colour_face_rank_and_comparison():
    assert [len(group.questions) for group in GROUPS] == [6, 6, 4, 2, 3, 8]
    assert len({common.question for common in COMMON_QUESTIONS.values()}) == 29


def test_each_common_question_is_legal_and_asks_what_its_label_says():
    for common in COMMON_QUESTIONS.values():
        words = str(spell_out(read(common.question.as_json())))
        assert str(common.label).lower() in words.lower()
