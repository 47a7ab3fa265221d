from tests.games.rulesets.double_bluff.table import (
    HANDS,
    bluffing,
    claim,
    exchanging,
    give,
    table,
    vote,
)


def met_and_missed(game):
    closed = game.expire().step
    assert game.todo == closed.missed
    return closed.met, closed.missed


def test_everyone_in_has_a_claim_to_make():
    assert met_and_missed(claim(table(), 1, "2C")) == ((1,), (0, 2))


def test_a_claim_phase_that_skips_bluff_counts_once():
    assert met_and_missed(table()) == ((), (0, 1, 2))


def test_a_carried_over_claim_counts_as_made_but_is_no_duty_of_the_exchange():
    game = claim(exchanging(), 0, "2S")
    assert met_and_missed(game) == ((), ())
    assert met_and_missed(game.expire()) == ((0,), (1, 2))


def test_meeting_the_deadline_means_answering_every_poll():
    game = vote(vote(vote(bluffing(table()), 0, 1, "lie"), 0, 2, "lie"), 1, 0, "lie")
    assert met_and_missed(game) == ((0,), (1, 2))


def test_the_only_active_player_has_no_poll_to_meet_or_miss():
    assert met_and_missed(vote(bluffing(table(), absent=[1, 2]), 1, 0, "lie")) == ((1,), (2,))


def test_only_a_card_to_choose_is_a_duty_of_the_exchange():
    game = exchanging(chosen=[(0, 1), (1, 0), (1, 2)], random=[(2, 0)])
    assert met_and_missed(give(give(game, 0, 1, "2S"), 1, 0, "2C")) == ((0,), (1,))


def test_a_player_with_no_card_left_to_pick_has_done_all_they_could():
    game = exchanging("2S", *HANDS, chosen=[(0, 1), (0, 2)], random=[(1, 0), (2, 0), (3, 0)])
    assert met_and_missed(game) == ((), (0,))
    assert met_and_missed(give(game, 0, 2, "2S")) == ((0,), ())
