import pytest

from games.engine.events import YOU_MISSED
from tests.games.rulesets.double_bluff.table import (
    HANDS,
    bluffing,
    exchanging,
    give,
    random_game,
    settled,
    table,
    told,
)


def remarks(game):
    return {event.audience: str(event.sentence) for event in game.step.remarks}


def test_a_missed_claim_names_the_card_shown_and_the_cards_owed():
    game = bluffing(table("9S", *HANDS[1:]), absent=[0])
    assert remarks(game) == {
        (0,): "You made no claim in round 1, so chance picked your 9♠ to show and discard. "
        "Being absent costs you 2 more cards, one to each player who claimed."
    }


def test_a_missed_claim_costs_no_more_if_nobody_claimed():
    said = remarks(table().expire())
    assert [each.endswith("to show and discard.") for each in said.values()] == [True] * 3


@pytest.mark.parametrize(
    ("round", "absent", "cost"),
    [
        (1, [], "That costs you 2 cards, which chance picks."),
        (5, [], "That took 2 off your count."),
        (1, [0], "You owed 2 cards anyway for being absent, and cannot choose them."),
    ],
)
def test_missed_calls_are_named_with_their_cost(round, absent, cost):
    game = settled(table(round=round), absent=absent, silent=[(0, 1), (0, 2)])
    missed = f"You made no call on seat 1 or seat 2 in round {round}."
    assert remarks(game) == {(0,): f"{missed} {cost}"}


def test_a_card_that_chance_picked_does_not_read_like_a_chosen_one():
    game = exchanging("2S 3S", *HANDS[1:], chosen=[(0, 1), (0, 2)])
    game = give(game, 0, 1, "2S").expire()
    assert told(game, 0, "sent") == [
        "You send the 2♠ to seat 1.",
        "You send the 3♠ to seat 2. Chance picked it.",
    ]
    assert remarks(game) == {
        (0,): "You left the exchange of round 2 unfinished, so chance picked your 3♠ for seat 2."
    }
    assert told(game, 2) == ["You receive the 3♠ from seat 0."]


def test_a_player_who_goes_out_is_told_so():
    game = settled(table("2S 3S", *HANDS[1:]), wrong=[(0, 1)])
    assert remarks(game) == {
        (0,): "You are out: your count fell to 0 in round 1, and it takes two to stay in."
    }


@pytest.mark.parametrize("seats", [3, 5, 9])
def test_exactly_those_who_miss_a_deadline_are_told_of_it(seats):
    steps = [game.step for seed in range(5) for game in random_game(seats, seed, diligence=0.5)]
    assert any(step.missed for step in steps)
    for step in steps:
        heard = [event.audience for event in step.remarks if event.kind == YOU_MISSED]
        assert heard == [(seat,) for seat in step.missed]
