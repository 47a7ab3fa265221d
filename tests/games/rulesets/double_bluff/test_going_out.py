from games.engine.cards import DECK
from games.engine.events import SPECTATOR
from tests.games.rulesets.double_bluff.table import (
    SECRETS,
    bluffing,
    cards,
    cards_in_play,
    exchanging,
    give,
    log,
    refusal,
    settled,
    table,
    told,
    vote,
)

RICH = ("2C 3C 4C 5C 6C", "2D 3D 4D 5D 6D", "2H 3H 4H 5H 6H")
ALL_WRONG = [(0, 1), (0, 2), (0, 3)]


def paid(game, seat=0):
    return [payment.card for payment in game.state.payments if payment.giver == seat]


def test_a_count_of_one_is_out_and_two_is_in():
    game = settled(table("2S 3S", "4S 5S 6S", *RICH))
    assert (game.view(SPECTATOR).out, game.phase.playing) == ((0,), (1, 2, 3, 4))
    assert told(game, SPECTATOR, "out") == ["seat 0 is out, with a count of 1."]


def test_counts_are_judged_at_once_and_debts_of_those_who_go_out_still_stand():
    game = settled(table("2S 3S", "4S 5S", *RICH), wrong=[(0, 1), (0, 2), (3, 0)])
    assert game.view(SPECTATOR).counts == (0, 2, 5, 3, 4)
    assert game.view(SPECTATOR).out == (0,)


def test_they_pay_with_random_cards_from_their_hand_but_never_the_published_one():
    games = [settled(table("2S 3S 4S", *RICH, secret=s), wrong=[(0, 1)]) for s in SECRETS]
    assert {tuple(paid(game)) for game in games} == {("2S",), ("3S",)}


def test_what_is_left_of_their_hand_is_discarded():
    game = settled(table("2S 2S 4S", *RICH), wrong=[(0, 1)])
    assert game.view(0).hand == ()
    assert game.state.discards == ("4S", "6C", "6D", "6H", "2S")


def test_they_pay_from_the_stock_once_their_hand_is_empty():
    game = settled(table("2S 3S", *RICH, stock="KS KC KD"), wrong=ALL_WRONG)
    assert (sorted(paid(game)), game.state.stock) == (["2S", "KC", "KS"], ("KD",))


def test_chance_decides_which_creditor_is_paid_from_the_stock():
    games = [settled(table("2S 3S", *RICH, secret=s), wrong=ALL_WRONG) for s in SECRETS]
    assert {paid(game).index("2S") for game in games} == {0, 1, 2}


def test_an_empty_stock_is_made_anew_from_the_shuffled_discards():
    stocks = set()
    for secret in SECRETS[:5]:
        game = settled(table("2S 3S", *RICH, stock="KS", secret=secret), wrong=ALL_WRONG)
        assert sorted([*paid(game), *game.state.stock]) == ["2S", "3S", "6C", "6D", "6H", "KS"]
        assert {"2S", "KS"} < set(paid(game))
        assert (game.state.discards, game.state.decks) == ((), 1)
        stocks.add(game.state.stock)
    assert len(stocks) > 2


def test_a_new_deck_is_opened_when_the_discards_run_out_too():
    wrong = [(debtor, creditor) for debtor in (0, 1, 2) for creditor in (3, 4, 5)]
    before = table("2S 3S", "4S 5S", "6S 7S", *RICH, stock="")
    assert settled(before, wrong=wrong).state.decks == 1

    before = table("2S 3S", "4S 5S", "6S 7S", *RICH, "8S 9S 10S", stock="")
    game = settled(before, wrong=[*wrong, (0, 6), (1, 6), (2, 6)])
    assert (game.state.decks, len(game.state.stock), game.state.discards) == (2, 52, ())
    assert cards_in_play(game.state) == cards(" ".join(cards_in_play(before.state) + DECK))


def test_they_pay_in_seat_order():
    game = settled(
        table("2S 3S", "4S 5S", *RICH, stock="KS KC"), wrong=[(1, 2), (1, 3), (0, 2), (0, 3)]
    )
    assert (sorted(paid(game, 0)), sorted(paid(game, 1))) == (["2S", "KS"], ["4S", "KC"])


def test_one_hand_is_discarded_before_the_next_player_pays():
    game = settled(table("2S 3S", "4S 5S", *RICH, stock=""), wrong=[(1, 2), (1, 3)])
    assert "2S" in (*game.state.stock, *paid(game, 1))


def test_their_payments_arrive_with_the_next_exchange():
    game = settled(table("2S 3S", *RICH), wrong=[(0, 1)])
    assert told(game, 0, "sent") == ["You send the 2♠ to seat 1. Chance picked it."]
    assert "2S" not in game.view(1).model_dump_json()
    assert told(game.expire(), 1) == ["You receive the 2♠ from seat 0."]
    assert game.expire().view(1).hand == cards("2S 2C 3C 4C 5C")


def test_a_debt_between_two_who_are_out_counts_but_moves_no_card():
    game = settled(table("2S 3S", "4S 5S", *RICH), wrong=[(0, 1), (1, 2)])
    assert (game.view(SPECTATOR).counts[:2], paid(game, 0)) == ((0, 1), [])
    assert game.expire().view(1).hand == ()


def test_a_card_owed_to_one_who_is_out_is_still_given_up_and_is_discarded_unseen():
    game = exchanging("", "2C 3C 4C", "2D 2D 2D", chosen=[(1, 0)], random=[(2, 0)], out=[0])
    assert game.view(1).choose == (0,)
    game = give(game, 1, 0, "3C").expire()
    assert game.state.discards == ("3C", "2D")
    assert told(game, 1) == ["You discard the 3♣, owed to seat 0, who is out."]
    assert (game.view(0).hand, log(game, 0), told(game, 0)) == ((), [], [])


def test_a_player_who_is_out_keeps_their_count_and_takes_no_further_part():
    game = settled(table("2S 3S", *RICH), wrong=ALL_WRONG)
    assert (game.view(0).choose, game.view(0).owes, game.todo) == ((), (), ())
    assert "You are out" in refusal(give, game, 0, 1, None)
    calling = bluffing(game.expire())
    assert "You are out" in refusal(vote, calling, 0, 1, "lie")
    assert "no claim" in refusal(vote, calling, 1, 0, "lie")
    assert calling.expire().view(SPECTATOR).counts[0] == -2
