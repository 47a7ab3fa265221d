import pytest

from games.engine.phrases import Gambler, Phrase, listed, ngettext, phrase, shown, who

SENTENCE = phrase(
    "{players} showed {card} to {member} {times}, saying {word}.",
    players=listed([who(0), who(2)]),
    card=shown("10H"),
    member=Gambler(number=7),
    times=ngettext("{count} time", "{count} times", 2),
    word="12",
)


def test_a_phrase_is_said_with_its_parts():
    assert str(SENTENCE) == "seat 0 and seat 2 showed 10♥ to #07 2 times, saying 12."


def test_a_phrase_comes_back_from_json_unchanged():
    assert Phrase.model_validate_json(SENTENCE.model_dump_json()) == SENTENCE


def test_a_phrase_knows_the_seats_that_it_names():
    assert [*SENTENCE.seats()] == [0, 2]


@pytest.mark.parametrize("text", ["{word}", "{", "{0.__class__}", "}}"])
def test_braces_in_a_literal_part_stay_text(text):
    assert str(phrase("<{inner}>", inner=phrase("{word}", word=text))) == f"<{text}>"


@pytest.mark.parametrize(("count", "said"), [(0, "0 chips"), (1, "1 chip"), (2, "2 chips")])
def test_only_one_is_singular(count, said):
    assert str(ngettext("{count} chip", "{count} chips", count)) == said


@pytest.mark.parametrize(
    ("items", "joint", "said"),
    [("a", "and", "a"), ("ab", "or", "a or b"), ("abcd", "and", "a, b, c and d")],
)
def test_a_list_is_joined_with_commas_and_one_word(items, joint, said):
    assert str(listed(items, joint)) == said


def test_jokers_are_named_by_colour():
    assert str(listed([shown("JKB"), shown("JKR")])) == "black joker and red joker"


def test_a_part_may_be_called_text_and_the_sentence_may_be_given_by_that_name():
    assert str(phrase("“{text}”", text="Hello")) == "“Hello”"
    assert str(phrase(text="{word}!", word="Hello")) == "Hello!"
