import pytest

from games.engine.cards import DECK
from games.engine.events import SPECTATOR
from games.rulesets.double_bluff.claims import is_true, word_claim, word_ordinal
from games.rulesets.double_bluff.hands import from_the_bottom, from_the_top
from games.rulesets.double_bluff.moves import Claim
from tests.games.rulesets.double_bluff.table import (
    HANDS,
    RULES,
    SECRETS,
    bluffing,
    cards,
    claim,
    refusal,
    table,
    told,
)

ACES, COPIES = "5C 9H AS AD AH", "2S 7H 7H KD JKB"
MIDDLE = [rank + suit for rank in (*"23456789", "10", *"JQK") for suit in "SCDH"]


def judged(hand, card, kind, position=None):
    return is_true(Claim(card=card, kind=kind, position=position), cards(hand))


@pytest.mark.parametrize(
    ("hand", "card", "kind", "position", "true"),
    [
        (ACES, "AH", "highest", 1, True),
        (ACES, "AH", "lowest", 3, True),
        (ACES, "AS", "lowest", 1, True),
        (ACES, "5C", "lowest", 4, True),
        (ACES, "5C", "highest", 5, True),
        (ACES, "AH", "lowest", 1, False),
        (ACES, "5C", "lowest", 1, False),
        (ACES, "AH", "highest_of_suit", 1, True),
        (ACES, "AH", "lowest_of_suit", 1, True),
        (ACES, "9H", "lowest_of_suit", 2, True),
        (ACES, "5C", "only_of_suit", None, True),
        (COPIES, "7H", "highest", 3, True),
        (COPIES, "7H", "lowest", 3, True),
        (COPIES, "JKB", "highest", 1, True),
        (COPIES, "JKB", "lowest", 1, True),
        (COPIES, "2S", "highest", 4, True),
        (COPIES, "7H", "only_of_suit", None, False),
        (COPIES, "2S", "highest", 5, False),
    ],
)
def test_the_worked_examples_are_judged_as_printed(hand, card, kind, position, true):
    assert judged(hand, card, kind, position) is true


def test_from_the_top_a_joker_beats_an_ace_and_red_beats_black():
    assert from_the_top(DECK)[::-1] == (*MIDDLE, "AS", "AC", "AD", "AH", "JKB", "JKR")


def test_from_the_bottom_jokers_and_aces_are_low_and_suit_order_does_not_flip():
    assert from_the_bottom(DECK) == ("JKB", "JKR", "AS", "AC", "AD", "AH", *MIDDLE)


def test_copies_share_one_place_in_their_suit():
    assert judged("2H 7H 7H KS", "2H", "highest_of_suit", 2)
    assert not judged("2H 7H 7H KS", "2H", "highest_of_suit", 3)


def test_only_of_suit_is_false_beside_a_copy_or_another_of_the_suit():
    assert not judged("7H 7H", "7H", "only_of_suit")
    assert not judged("7H 8H", "7H", "only_of_suit")


def test_a_joker_counts_in_no_suit():
    assert judged("7H JKB JKR", "7H", "only_of_suit")
    assert judged("7S JKB JKR", "7S", "highest_of_suit", 1)


@pytest.mark.parametrize(
    ("kind", "position"), [("highest_of_suit", 1), ("lowest_of_suit", 1), ("only_of_suit", None)]
)
def test_a_suit_claim_about_a_joker_is_refused(kind, position):
    assert "no suit" in refusal(claim, table(COPIES, "3S", "4S"), 0, "JKB", kind, position)


def test_a_claim_must_name_a_card_that_is_held():
    assert (
        refusal(claim, table(), 0, "2C") == "You do not hold the 2♣. Choose a card from your hand."
    )


@pytest.mark.parametrize("kind", ["highest", "lowest", "highest_of_suit", "lowest_of_suit"])
def test_the_position_runs_to_the_number_of_cards_held_and_an_impossible_one_is_a_lie(kind):
    game = table(COPIES, "3S", "4S")
    assert claim(game, 0, "7H", kind, 5).view(0).claim_is_true is False
    assert "from 1 to 5" in refusal(claim, game, 0, "7H", kind, 6)
    assert "from 1 to 5" in refusal(claim, game, 0, "7H", kind, None)


def test_a_position_with_only_of_suit_is_refused():
    assert "Leave the position out" in refusal(claim, table(), 0, "2S", "only_of_suit", 1)


def test_the_site_works_out_the_truth_and_tells_the_claimant_alone():
    honest, lying = (
        claim(table(hand, "2C", "2D"), 0, "7S").expire() for hand in ("2S 7S", "7S 8S")
    )
    assert (honest.view(0).claim_is_true, lying.view(0).claim_is_true) == (True, False)
    assert honest.view(1) == lying.view(1)
    assert told(honest, 1) == told(lying, 1)


def test_a_new_claim_replaces_the_old_one():
    game = claim(claim(table(), 0, "2S"), 0, "3S").expire()
    assert game.view(1).published[0].claim == Claim(card="3S", kind="highest", position=1)


def test_a_claim_cannot_be_withdrawn():
    assert "card" in refusal(RULES.read_move, {"type": "claim", "card": None, "kind": "highest"})


def test_claims_are_published_together_in_seat_order():
    game = claim(claim(table("2S 3S", "8C", "2D 3D"), 2, "2D", "lowest", 2), 0, "3S").expire()
    assert told(game, SPECTATOR) == [
        "seat 0 claims: “The 3♠ is my highest card.”",
        "seat 1 made no claim, so a card is shown: “I have an 8♣.”",
        "seat 2 claims: “The 2♦ is my 2nd lowest card.”",
    ]


def test_an_absent_player_shows_a_random_card_of_theirs():
    shown = {bluffing(table(secret=s), absent=[0]).view(1).published[0] for s in SECRETS}
    assert {(entry.card, entry.claim) for entry in shown} == {(c, None) for c in cards(HANDS[0])}


@pytest.mark.parametrize(
    ("card", "kind", "position", "words"),
    [
        ("JKR", "lowest", 1, "The red joker is my lowest card."),
        ("7H", "highest", 3, "The 7♥ is my 3rd highest card."),
        ("7H", "highest_of_suit", 1, "The 7♥ is my highest card of that suit."),
        ("7H", "highest_of_suit", 2, "The 7♥ is my 2nd highest card of that suit."),
        ("7H", "lowest_of_suit", 1, "The 7♥ is my lowest card of that suit."),
        ("7H", "lowest_of_suit", 4, "The 7♥ is my 4th lowest card of that suit."),
        ("7H", "only_of_suit", None, "The 7♥ is my only card of that suit."),
    ],
)
def test_a_claim_reads_as_a_sentence(card, kind, position, words):
    assert str(word_claim(Claim(card=card, kind=kind, position=position))) == words


def test_ordinals_are_right_through_the_teens_and_twenties():
    said = " ".join(str(word_ordinal(number)) for number in (10, 11, 12, 13, 21, 22, 23, 24))
    assert said == "10th 11th 12th 13th 21st 22nd 23rd 24th"
