"""A question as a grid, and the sentence that stands for it."""

import re
from itertools import product
from random import Random

import pytest

from games.engine.phrases import Grid, Phrase, Renderer, shown
from games.engine.record import Told
from games.rulesets.liars_clue.cards import CARDS, FACES, HANDS, NUMBERS
from games.rulesets.liars_clue.shortest import word_hands
from games.tables.rendering.sentences import HtmlRenderer
from tests.games.rulesets.liars_clue.table import ask, table

CODES = {Renderer().say(shown(card)): card for card in CARDS}
NOUNS = {"spade": "S", "heart": "H", "club": "C", "diamond": "D"}
NOUNS |= {"jack": "J", "queen": "Q", "king": "K"}


def cards_named(words):
    if words.startswith("a "):
        return {card for card in CARDS if NOUNS[words[2:]] in card}
    if words.startswith("any face but "):
        return {*FACES} - {CODES[words[-2:]]}
    if " to " in words:
        low, high = (NUMBERS.index(CODES[end]) for end in words.split(" to "))
        return {*NUMBERS[low : high + 1]}
    return {CODES[each] for each in re.split(", | or ", words)}


def holding(words):
    return {hand for hand in HANDS if cards_named(words) & {*hand}}


def hands_listed(words):
    blocks = (re.split(",? with ", block) for block in re.split("; (?:or )?", words))
    return set().union(*(set.intersection(*map(holding, sides)) for sides in blocks))


def hands_meant_by(sentence):
    """Reads the English, and shares no code with what wrote it."""
    if found := re.fullmatch(r"Do you hold (any|no) cards\?", sentence):
        return {*HANDS} if found[1] == "any" else set()
    if found := re.fullmatch(r"Do you hold either (.+), or (.+), but not both\?", sentence):
        return holding(found[1]) ^ holding(found[2])
    if found := re.fullmatch(r"Is your hand (?:anything but|none of these:) (.+)\?", sentence):
        return {*HANDS} - hands_listed(found[1])
    return hands_listed(re.fullmatch(r"Do you hold (.+)\?", sentence)[1])


def word(hands):
    return word_hands(sum(1 << HANDS.index(hand) for hand in hands))


def draw_hands(random):
    """Scattered at any density, or made of a few blocks, as a person would tick them."""
    if random.random() < 0.5:
        return {*random.sample(HANDS, random.randint(0, len(HANDS)))}
    hands = set()
    for _block in range(random.randint(1, 3)):
        block = {*product(*(random.sample(six, random.randint(1, 6)) for six in (NUMBERS, FACES)))}
        hands = random.choice([hands | block, hands ^ block])
    return hands


@pytest.mark.slow
def test_the_sentence_means_exactly_the_grid_and_can_be_stored():
    random = Random(0)
    for hands in (set(), {*HANDS}, *(draw_hands(random) for _example in range(400))):
        sentence = word(hands)
        assert hands_meant_by(str(sentence)) == hands
        assert len(str(sentence)) < 200
        assert Phrase.model_validate_json(sentence.model_dump_json()) == sentence


@pytest.mark.parametrize(
    "sentence",
    [
        "Do you hold A♠ with K♦?",
        "Do you hold a spade, with a queen?",
        "Do you hold 2♠ to 5♥, with a club?",
        "Do you hold A♠ or K♦?",
        "Do you hold A♠ with J♣; or a heart, with a king?",
        "Do you hold either a heart, or a club, but not both?",
        "Is your hand anything but 3♥ with Q♦?",
        "Is your hand none of these: A♠ with J♣; 2♠ with Q♣; 3♥ with K♣?",
    ],
)
def test_a_short_sentence_is_found_again_from_its_hands(sentence):
    assert str(word(hands_meant_by(sentence))) == sentence


def answer_to(hands):
    question = {"or": [{"and": [{"any": [number]}, {"any": [face]}]} for number, face in hands]}
    return ask(table(), question).step.events[0].sentence


def test_the_log_has_the_grid_for_the_eye_and_the_sentence_for_everything_else():
    hands = {*zip(NUMBERS, FACES, strict=True)}
    stored = Phrase.model_validate(answer_to(hands).model_dump(mode="json", exclude_defaults=True))
    [grid] = (part for part in stored.leaves() if isinstance(part, Grid))
    assert f"“{word(hands)}”" in str(stored)
    html = HtmlRenderer().say(stored)
    assert f'<span class="unseen">{word(hands)}</span>' in html
    assert [*map(int, re.findall(r"M\d+ (\d+)h", html))] == [12, 24, 36, 48, 60, 72]
    assert Told.of(None, "answer", stored).numbers == (grid.marked,)


def test_the_picture_marks_a_hand_under_its_face_and_beside_its_number():
    html = HtmlRenderer().say(answer_to({("2S", "JD")}))
    [(left, top)] = re.findall(r"M(\d+) (\d+)h", html)
    labels = {card: (x, y) for x, y, card in re.findall(r'x="(\d+)" y="(\d+)"[^>]*>(..)', html)}
    assert 0 < int(labels["J♦"][0]) - int(left) < 19
    assert 0 < int(labels["2♠"][1]) - int(top) < 12
