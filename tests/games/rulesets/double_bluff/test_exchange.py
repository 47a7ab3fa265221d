import pytest

from games.engine.events import SPECTATOR
from tests.games.rulesets.double_bluff.table import (
    HANDS,
    SECRETS,
    cards_in_play,
    exchanging,
    give,
    log,
    refusal,
    settled,
    table,
    told,
)

BOTH = [(0, 1), (0, 2)]


def hands(game):
    return [" ".join(player.hand) for player in game.state.players]


def test_a_picked_card_pays_its_debt_and_only_giver_and_receiver_see_it():
    game = give(exchanging("2S 3S 4S", "2C 3C", "2D 3D", chosen=[(0, 1)]), 0, 1, "3S").expire()
    assert hands(game) == ["2S 4S", "2C 3S 3C", "2D 3D"]
    assert (log(game, 0), log(game, 1)) == ([(2, "sent", "3S", 1)], [(2, "received", "3S", 0)])
    assert told(game, 0) == ["You send the 3♠ to seat 1."]
    assert told(game, 1) == ["You receive the 3♠ from seat 0."]
    assert told(game, 2) == told(game, SPECTATOR) == log(game, 2) == []


def test_a_new_pick_replaces_the_old_one_and_frees_its_card():
    game = give(give(exchanging(chosen=BOTH), 0, 1, "2S"), 0, 1, "3S")
    assert give(game, 0, 2, "2S").view(0).picks == {1: "3S", 2: "2S"}


def test_a_pick_can_be_repeated_or_withdrawn():
    game = give(give(exchanging(chosen=BOTH), 0, 1, "2S"), 0, 1, "2S")
    assert give(game, 0, 1, None).view(0).picks == {}


def test_a_pick_is_refused_once_every_copy_is_picked_for_others():
    game = exchanging("2S 2S 3S 4S 5S", *HANDS, chosen=[*BOTH, (0, 3)])
    game = give(give(game, 0, 1, "2S"), 0, 2, "2S")
    assert "2♠ is picked for someone else" in refusal(give, game, 0, 3, "2S")


@pytest.mark.parametrize(
    ("to", "card", "words"),
    [
        (1, "2C", "do not hold"),
        (2, "2S", "no card to choose"),
        (2, None, "no card to choose"),
        (0, "2S", "no card to choose"),
        (3, "2S", "no such seat"),
    ],
)
def test_a_pick_is_a_held_card_for_a_chosen_debt(to, card, words):
    assert words in refusal(give, exchanging(chosen=[(0, 1)], random=[(0, 2)]), 0, to, card)


@pytest.mark.parametrize("debts", [{"chosen": BOTH}, {"chosen": [(0, 2)], "random": [(0, 1)]}])
def test_picks_are_set_aside_and_every_other_debt_is_paid_at_random(debts):
    games = [exchanging("2S 3S 4S 5S", "2C", "2D", **debts, secret=s) for s in SECRETS]
    received = {tuple(hands(give(game, 0, 2, "2S").expire())[1:]) for game in games}
    assert received == {(f"2C {card}", "2S 2D") for card in ("3S", "4S", "5S")}


def test_all_cards_change_hands_at_once():
    for secret in SECRETS:
        game = exchanging("2S 2S", "2C 2C", "2D 2D", random=[(0, 1), (1, 2), (2, 0)], secret=secret)
        assert hands(game.expire()) == ["2S 2D", "2S 2C", "2C 2D"]


def test_owing_more_than_is_held_the_rest_is_paid_from_cards_received_as_chance_decides():
    outcomes = set()
    for secret in SECRETS:
        game = exchanging(
            "2S",
            "AC AC",
            "AC AC",
            "AC AC AC",
            random=[*BOTH, (1, 0), (2, 0), (3, 0)],
            secret=secret,
        )
        outcomes.add(tuple(hands(game.expire())))
    assert outcomes == {("AC AC", "2S AC", "AC AC", "AC AC"), ("AC AC", "AC AC", "2S AC", "AC AC")}


def test_a_ring_of_players_who_all_run_short_pays_every_debt():
    ring = [(a, b) for a in range(4) for b in range(4) if a != b]
    lenders = [(4, seat) for seat in range(4)]
    for secret in SECRETS:
        game = exchanging("2S", "3S", "4S", "5S", HANDS[1], random=ring + lenders, secret=secret)
        after = game.expire().state
        assert [len(player.hand) for player in after.players] == [2] * 5
        assert [(each.giver, each.receiver) for each in after.transfers] == ring + lenders
        assert cards_in_play(after) == cards_in_play(game.state)


def test_a_card_paid_by_a_player_who_went_out_can_be_passed_on():
    hands_dealt = ("2S 3S", "AC AC", "AD AD", "AH AH", "4S 5S 6S 7S", "4C 5C 6C 7C")
    wrong = [(0, 4), (0, 5), (1, 0), (2, 0), (3, 0)]
    games = [settled(table(*hands_dealt, secret=s), wrong=wrong).expire() for s in SECRETS]
    passed_on = {card for game in games for _, kind, card, _ in log(game, 0) if kind == "sent"}
    assert passed_on == {"2S", "AC", "AD", "AH"}


def test_changing_a_pick_and_changing_it_back_rerolls_nothing():
    game = give(exchanging(chosen=[(0, 1)], random=[(0, 2), (1, 2)]), 0, 1, "2S")
    assert give(give(game, 0, 1, "3S"), 0, 1, "2S").expire().step == game.expire().step
