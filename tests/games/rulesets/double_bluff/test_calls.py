import pytest

from games.engine.events import SPECTATOR
from games.engine.game import Game
from tests.games.rulesets.double_bluff.table import (
    RULES,
    bluffing,
    refusal,
    settled,
    table,
    told,
    vote,
)


def debts(game):
    return [(d.debtor, d.creditor, d.chosen) for d in game.view(SPECTATOR).rounds[-1].debts]


@pytest.mark.parametrize("lying", [False, True])
@pytest.mark.parametrize(
    ("voter", "call", "owed"),
    [
        ("active", "right", None),
        ("active", "wrong", "chosen"),
        ("active", "none", "random"),
        ("absent", "right", "chosen"),
        ("absent", "wrong", "random"),
        ("absent", "none", "random"),
    ],
)
def test_a_call_costs_one_card_at_most_as_the_table_says(voter, call, owed, lying):
    game = bluffing(table(), absent=[0, 2] if voter == "absent" else [2], liars=[1] * lying)
    if call != "none":
        game = vote(game, 0, 1, "lie" if lying == (call == "right") else "truth")
    owing = [debt for debt in debts(game.expire()) if debt[0] == 0]
    assert owing == ([(0, 1, owed == "chosen")] if owed else [])


def test_everyone_in_has_a_poll_on_each_other_active_player():
    game = bluffing(table(), absent=[1])
    assert [game.view(seat).polls for seat in range(3)] == [(2,), (0, 2), (0,)]


@pytest.mark.parametrize(
    ("on", "words"), [(0, "only other players"), (1, "no claim"), (3, "from 0 to 2")]
)
def test_nobody_votes_on_themselves_or_an_absent_player_or_a_missing_seat(on, words):
    assert words in refusal(vote, bluffing(table(), absent=[1]), 0, on, "lie")


def test_a_vote_can_be_changed_and_is_never_both():
    assert vote(vote(bluffing(table()), 0, 1, "lie"), 0, 1, "truth").view(0).votes == {1: "truth"}


def test_a_withdrawn_vote_is_no_vote():
    game = bluffing(table())
    assert vote(vote(game, 0, 1, "truth"), 0, 1, None).expire().step == game.expire().step


def test_every_truth_and_vote_is_published_when_the_polls_lock():
    game = vote(vote(bluffing(table(), absent=[2], liars=[1]), 0, 1, "lie"), 2, 0, "lie").expire()
    (round,) = game.view(SPECTATOR).rounds
    assert [entry.true for entry in round.claims] == [True, False, None]
    assert [(call.voter, call.claimant, call.verdict, call.right) for call in round.calls] == [
        (0, 1, "lie", True),
        (1, 0, None, False),
        (2, 0, "lie", False),
        (2, 1, None, False),
    ]
    assert told(game, SPECTATOR, "truths", "lies") == ["seat 0 told the truth.", "seat 1 lied."]


def test_the_reveal_is_two_sentences_at_the_largest_table():
    game = bluffing(Game.deal(RULES, b"secret", 16, {}), liars=range(8)).expire()
    assert [event.kind for event in game.step.events] == ["truths", "lies", "round"]


def test_an_absent_player_is_owed_nothing():
    assert debts(bluffing(table(), absent=[0, 2]).expire()) == [(0, 1, False), (2, 1, False)]


def test_debts_both_ways_do_not_cancel():
    assert debts(settled(table(), wrong=[(0, 1), (1, 0)])) == [(0, 1, True), (1, 0, True)]


def test_one_copy_of_each_published_card_is_discarded():
    game = settled(table("2S 7H 7H", "2C 3C 4C", "5D 5D 5D"), absent=[2])
    assert game.state.discards == ("7H", "4C", "5D")
    assert game.view(0).hand == ("2S", "7H")


def test_a_count_is_cards_held_less_one_less_owed_plus_due():
    game = settled(table(), wrong=[(0, 1), (0, 2)], silent=[(2, 1)])
    assert game.view(SPECTATOR).counts == (6 - 1 - 2, 6 - 1 + 2, 6 - 1 - 1 + 1)
