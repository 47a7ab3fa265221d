from random import Random

import pytest

from games.rulesets.liars_clue.ai.worlds import Worlds
from games.rulesets.liars_clue.cards import CARDS, Deal
from tests.games.rulesets.liars_clue.table import (
    DEAL,
    RULES,
    WRONG,
    after_questions,
    ask,
    guess,
    table,
)


def worlds(view):
    return Worlds.of(view).each()


def redraws(game, viewer):
    return [RULES.redraw(game.state, viewer, Random(seed)) for seed in range(20)]


@pytest.mark.slow
def test_a_seat_starts_with_576_worlds_and_a_spectator_with_14400():
    assert len({*worlds(table().view(0))}) == 576
    assert len({*worlds(table().view("spectator"))}) == 14_400


def test_the_worlds_are_exactly_those_that_give_the_same_answers():
    def seen_in(world):
        deal = Deal(hands=world[:4], revealed=DEAL.revealed, hidden=world[4])
        return after_questions(3, table(deal=deal)).view(0)

    view = after_questions(3, table()).view(0)
    assert {*worlds(view)} == {world for world in worlds(table().view(0)) if seen_in(world) == view}


def test_ones_own_wrong_guess_rules_out_that_hidden_hand():
    hidden = {world[4] for world in worlds(guess(table(), 0, WRONG).view(0))}
    assert len(hidden) == 15
    assert ("6H", "KD") not in hidden


def test_a_redraw_deals_each_card_once():
    for state in redraws(ask(table()), 2):
        hands = (*state.deal.hands, state.deal.revealed, state.deal.hidden)
        assert sorted(card for hand in hands for card in hand) == sorted(CARDS)


def test_other_players_wrong_guesses_are_redrawn_and_stay_wrong():
    states = redraws(guess(table(), 1, WRONG), 0)
    assert len({state.guesses[0].cards for state in states}) > 1
    assert all(state.guesses[0].cards != state.deal.hidden for state in states)


def test_whether_others_have_made_sealed_moves_is_redrawn():
    states = redraws(guess(ask(table(sealed=True)), 2, WRONG), 2)
    assert {state.pending_question is None for state in states} == {True, False}
    assert {state.pending_guesses[1] is None for state in states} == {True, False}
    assert {state.pending_guesses[2] for state in states} == {("6H", "KD")}


def test_nothing_is_redrawn_for_a_dealer():
    assert redraws(table(), "dealer") == [table().state] * 20
