import pytest

from games.engine.cards import DECK
from games.engine.events import SPECTATOR
from tests.games.rulesets.double_bluff.table import (
    bluffing,
    random_game,
    settled,
    table,
    told,
    vote,
)


def held(*sizes):
    return [" ".join(DECK[seat * 8 :][:size]) for seat, size in enumerate(sizes)]


def test_the_highest_count_wins_after_round_five():
    game = settled(table(round=5), wrong=[(0, 1)])
    assert (game.phase, game.todo) == (None, ())
    assert (game.result.winners, game.result.scores) == ((1,), (4, 6, 5))
    assert told(game, SPECTATOR, "end") == ["The game is over. seat 1 wins, with a count of 6."]


def test_there_is_no_result_while_two_are_left_before_round_five():
    assert settled(table(*held(2, 3, 3), round=4)).result is None


def test_the_game_ends_sooner_when_one_player_is_left():
    assert settled(table(*held(2, 2, 3))).result.winners == (2,)


def test_the_last_debts_are_settled_as_numbers_only():
    game = settled(table(*held(2, 5, 5), round=5, stock="KS"), wrong=[(0, 1), (0, 2), (1, 2)])
    assert game.result.scores == (-1, 4, 6)
    assert [len(game.view(seat).hand) for seat in range(3)] == [0, 4, 4]
    assert (game.state.stock, game.state.payments) == (("KS",), ())


def test_someone_wins_even_if_all_went_out():
    game = settled(table(*held(2, 2, 2)), wrong=[(0, 1), (1, 2), (2, 0)])
    assert (game.view(SPECTATOR).out, game.result.winners) == ((0, 1, 2), (0, 1, 2))


def test_only_those_in_the_last_round_can_win_and_a_later_round_places_higher():
    game = settled(table(*held(2, 3, 3, 3))).expire()
    game = settled(game, wrong=[(1, 2), (1, 3)])
    assert (game.phase.playing, game.view(SPECTATOR).counts) == ((2, 3), (1, -1, 2, 2))
    result = settled(game.expire()).result
    assert (result.scores, result.winners) == ((1, -1, 1, 1), (2, 3))
    assert result.places == (4, 3, 1, 1)


def test_a_count_of_one_is_out_after_round_five_too():
    assert settled(table(*held(2, 3, 4), round=5)).view(SPECTATOR).out == (0,)


@pytest.mark.parametrize(("winners", "chips"), [(1, 5), (2, 2), (3, 1), (4, 0), (5, 0)])
def test_winners_are_paid_as_the_table_says(winners, chips):
    result = settled(table(*held(*[5] * winners, *[4] * (6 - winners)), round=5)).result
    assert result.chips == (chips,) * winners + (0,) * (6 - winners)
    assert result.places == (1,) * winners + (winners + 1,) * (6 - winners)


def test_a_winner_absent_in_every_round_shares_the_win_but_is_paid_nothing():
    result = settled(table(*held(8, 5, 3), round=5), absent=[0]).result
    assert (result.winners, result.chips) == ((0, 1), (0, 2, 0))


def test_a_winner_absent_only_in_the_last_round_is_paid():
    result = settled(table(*held(8, 5, 5), round=4)).expire().expire().result
    assert (result.winners, result.chips) == ((0,), (5, 0, 0))


def test_a_table_where_nobody_ever_claimed_pays_no_chips():
    *_, game = random_game(3, seed=1, diligence=0)
    assert (game.result.winners, game.result.chips) == ((0, 1, 2), (0, 0, 0))


def test_statistics_count_claims_and_the_votes_cast():
    game = bluffing(table(round=5), absent=[2], liars=[1])
    game = vote(vote(vote(game, 0, 1, "truth"), 2, 1, "lie"), 2, 0, "lie").expire()
    keys = ("claims", "bluffs", "bluffs_worked", "calls_fooled", "calls", "calls_right")
    assert [tuple(seat[key] for key in keys) for seat in game.result.statistics] == [
        (1, 0, 0, 1, 1, 0),
        (1, 1, 1, 1, 0, 0),
        (0, 0, 0, 0, 2, 1),
    ]


def test_a_bluff_works_once_however_many_it_fools_and_not_by_silence():
    game = bluffing(table(round=5), liars=[1, 2])
    game = vote(vote(vote(game, 0, 1, "truth"), 2, 1, "truth"), 0, 2, "lie").expire()
    assert [seat["bluffs_worked"] for seat in game.result.statistics] == [0, 1, 0]
