import pytest

from games.engine.events import SPECTATOR
from tests.games.rulesets.double_bluff.table import claim, exchanging, give, refusal, told


def after_giving(card, hand, *claimed):
    game = claim(exchanging(hand, "2C 3C", "2D 3D", chosen=[(0, 1)]), 0, *claimed)
    return give(game, 0, 1, card).expire()


def news(game, viewer):
    return told(game, viewer, "claim-voided", "claim-flipped")


def test_a_claim_made_during_the_exchange_carries_over():
    game = after_giving("2S", "2S 3S 4S", "4S")
    assert news(game, 0) == []
    assert game.expire().view(1).published[0].claim.card == "4S"


def test_it_is_void_when_its_card_has_gone_and_only_its_maker_is_told():
    game = after_giving("4S", "2S 3S 4S", "4S")
    assert news(game, 0) == ["You no longer hold the 4♠, so your claim is void. Make a new one."]
    assert news(game, 1) == news(game, SPECTATOR) == []
    assert (game.view(0).claim, game.todo) == (None, (0, 1, 2))


def test_it_stands_while_a_copy_of_its_card_is_held():
    assert after_giving("4S", "2S 4S 4S", "4S").view(0).claim_is_true


def test_it_stands_if_a_copy_of_its_card_arrives_as_the_card_leaves():
    game = claim(exchanging("2S 4S", "2C 4S", "2D 3D", chosen=[(0, 1), (1, 0)]), 0, "4S")
    game = give(give(game, 0, 1, "4S"), 1, 0, "4S").expire()
    assert (game.view(0).claim_is_true, news(game, 0)) == (True, [])


@pytest.mark.parametrize(("position", "true", "words"), [(1, True, "true"), (2, False, "a lie")])
def test_its_maker_is_told_if_the_exchange_flips_it(position, true, words):
    game = after_giving("4S", "2S 3S 4S", "3S", "highest", position)
    assert told(game, 0, "claim-flipped") == [
        f"The exchange has made your claim {words}. You can keep it or replace it."
    ]
    assert news(game, 1) == []
    assert game.expire().expire().view(1).rounds[-1].claims[0].true is true


@pytest.mark.parametrize("kind", ["highest", "highest_of_suit"])
def test_it_stays_valid_and_is_false_when_the_hand_becomes_smaller_than_its_position(kind):
    game = after_giving("4S", "2S 3S 4S", "2S", kind, 3).expire()
    assert game.view(1).published[0].claim.position == 3
    assert game.view(0).claim_is_true is False


def test_its_position_is_bounded_by_the_cards_held_and_not_by_the_count():
    game = exchanging("2S 3S", "2C 3C 4C", "2D 3D", random=[(1, 0)])
    assert "from 1 to 2" in refusal(claim, game, 0, "2S", "highest", 3)
