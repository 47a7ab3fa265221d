import pytest

from games.engine.events import DEALER, SPECTATOR
from tests.games.rulesets.double_bluff.table import (
    HANDS,
    bluffing,
    cards,
    claim,
    exchanging,
    give,
    log,
    settled,
    table,
    vote,
)


def test_a_spectator_sees_the_keys_of_the_api_and_no_hand():
    view = table().view(SPECTATOR).as_json()
    expected = {
        "round": 1,
        "hand": None,
        "counts": [6, 6, 6],
        "out": [],
        "choose": [],
        "seat": None,
    }
    assert {key: view[key] for key in expected} == expected


def test_the_published_card_stays_in_the_hand_until_it_is_discarded():
    game = bluffing(table())
    assert (game.view(0).hand[-1], game.view(0).counts) == ("7S", (6, 6, 6))
    assert game.expire().view(0).hand[-1] == "6S"


def test_in_the_exchange_counts_differ_from_cards_held_and_debts_are_listed():
    view = settled(table(), wrong=[(0, 2)], silent=[(0, 1), (1, 0)]).view(0)
    assert (len(view.hand), view.counts, view.choose) == (5, (4, 5, 6), (2,))
    assert [(debt.creditor, debt.chosen) for debt in view.owes] == [(1, False), (2, True)]
    assert [debt.debtor for debt in view.due] == [1]


def test_choose_lists_picked_debts_too_and_is_empty_after_the_exchange():
    game = give(exchanging(chosen=[(0, 1), (0, 2)]), 0, 2, "2S")
    assert (game.view(0).choose, game.expire().view(0).choose) == ((1, 2), ())


def test_the_log_runs_in_the_order_of_play():
    game = settled(table(), wrong=[(0, 1), (2, 0)])
    game = settled(give(give(game, 0, 1, "2S"), 2, 0, "3D").expire())
    assert log(game, 0) == [
        (1, "discarded", "7S", None),
        (2, "sent", "2S", 1),
        (2, "received", "3D", 2),
        (2, "discarded", "6S", None),
    ]


@pytest.mark.parametrize("viewer", [0, SPECTATOR])
def test_other_hands_past_and_present_are_hidden_during_play(viewer):
    seen = settled(table()).view(viewer).model_dump_json()
    assert [card for card in cards(HANDS[1]) if card in seen] == ["7C"]


def test_a_dealer_sees_every_hand_and_pending_move():
    game = claim(give(settled(table(), wrong=[(0, 1)]), 0, 1, "2S"), 0, "3S")
    view = game.view(DEALER)
    assert [secrets.hand for secrets in view.secrets] == [cards(hand)[:-1] for hand in HANDS]
    assert (view.secrets[0].picks, view.secrets[0].claim.card) == ({1: "2S"}, "3S")
    assert view.rounds[0].hands == tuple(map(cards, HANDS))
    assert vote(bluffing(table()), 2, 0, "lie").view(DEALER).secrets[2].votes == {0: "lie"}


@pytest.mark.parametrize("viewer", [0, SPECTATOR])
def test_when_the_game_ends_everything_is_public(viewer):
    game = settled(table(round=5))
    view = game.view(viewer)
    assert view.rounds[0].hands == tuple(map(cards, HANDS))
    assert [secrets.log for secrets in view.secrets] == [game.view(seat).log for seat in range(3)]
    assert [secrets.hand for secrets in view.secrets] == [cards(hand)[:-1] for hand in HANDS]
