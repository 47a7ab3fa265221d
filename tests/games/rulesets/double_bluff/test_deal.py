import pytest

from games.engine.cards import DECK
from games.engine.events import SPECTATOR
from games.engine.game import Game
from tests.games.rulesets.double_bluff.table import (
    RULES,
    SECRETS,
    cards,
    cards_in_play,
    table,
    told,
)

EACH = (4, 6, 8, 10, 12, 14, 13, 14, 15, 15, 15, 15, 15, 15)
DECKS = (1, 1, 1, 2, 2, 3, 3, 3, 4, 4, 4, 4, 5, 5)


def test_three_to_sixteen_play_and_five_is_usual():
    assert (RULES.seat_counts, RULES.usual_seats) == (tuple(range(3, 17)), 5)


@pytest.mark.parametrize(("seats", "each", "decks"), [*zip(range(3, 17), EACH, DECKS, strict=True)])
def test_the_deal_follows_the_table(seats, each, decks):
    game = Game.deal(RULES, b"secret", seats, {})
    assert [len(game.view(seat).hand) for seat in range(seats)] == [each] * seats
    assert game.view(SPECTATOR).counts == (each,) * seats
    assert cards_in_play(game.state) == cards(" ".join(DECK * decks))


def test_a_deck_has_fifty_two_cards_and_two_jokers():
    deck = cards_in_play(Game.deal(RULES, b"secret", 3, {}).state)
    assert (len(set(deck)), deck[-2:]) == (54, ("JKB", "JKR"))


def test_a_hand_runs_from_low_to_high_with_aces_and_jokers_high():
    hand = table("JKR AS 10H 2H JKB 2S KD 2S", "3S", "4S").view(0).hand
    assert hand == ("2S", "2S", "2H", "10H", "KD", "AS", "JKB", "JKR")


def test_each_player_is_told_of_their_own_hand_alone():
    game = Game.deal(RULES, b"secret", 3, {})
    assert [event.audience for event in game.step.events if event.kind == "dealt"] == [
        (0,),
        (1,),
        (2,),
    ]
    assert told(game, SPECTATOR) == ["Round 1 begins."]


def test_another_secret_gives_another_deal():
    assert len({Game.deal(RULES, secret, 5, {}).view(0).hand for secret in SECRETS}) == len(SECRETS)
