from random import Random

import pytest

from games.engine.cards import DECK
from games.engine.events import DEALER, SPECTATOR
from games.engine.game import Game
from games.engine.ruleset import Step
from tests.games.rulesets.double_bluff.table import RULES, cards, cards_in_play, random_game

GAMES = [*random_game(5, seed=3)]


def variety(game, viewer, secret_of):
    return {repr(secret_of(RULES.redraw(game.state, viewer, Random(seed)))) for seed in range(30)}


@pytest.mark.parametrize("viewer", [0, 3, SPECTATOR, DEALER])
def test_a_redrawn_state_looks_the_same_keeps_its_cards_and_plays_to_the_end(viewer):
    for game in GAMES:
        twin = Game(RULES, game.secret, Step(RULES.redraw(game.state, viewer, Random(1))))
        assert twin.view(viewer) == game.view(viewer)
        assert twin.state != game.state
        assert all(entry.card in twin.view(entry.seat).hand for entry in twin.state.published)
        while twin.phase:
            twin = twin.expire()
        assert cards_in_play(twin.state) == cards(" ".join(DECK))


def at(key):
    return next(game for game in GAMES if game.phase.key == key)


@pytest.mark.parametrize(
    ("key", "secret_of"),
    [
        ("1-claim", lambda state: state.players[1].hand),
        ("1-claim", lambda state: sorted(state.stock)),
        ("1-claim", lambda state: RULES.todo(state)),
        ("1-bluff", lambda state: state.players[1].votes),
        ("1-bluff", lambda state: [player.claim_is_true for player in state.players]),
        ("2-exchange", lambda state: [player.picks for player in state.players]),
        ("2-exchange", lambda state: state.players[1].claim is None),
        ("2-exchange", lambda state: state.rounds[0].hands[1]),
        ("2-claim", lambda state: RULES.view(state, 1).log),
    ],
)
def test_a_redraw_changes_each_kind_of_secret(key, secret_of):
    assert len(variety(at(key), 0, secret_of)) > 1


def test_a_payment_on_its_way_is_redrawn_for_its_receiver_but_not_its_giver():
    game = next(game for game in GAMES if game.state.payments)
    payment = game.state.payments[0]
    assert len(variety(game, payment.receiver, lambda state: state.payments[0])) > 1
    assert variety(game, payment.giver, lambda state: state.payments[0]) == {repr(payment)}


@pytest.mark.parametrize(("game", "viewer"), [(at("2-bluff"), DEALER), (GAMES[-1], SPECTATOR)])
def test_only_the_order_of_the_stock_is_hidden_from_a_dealer_or_after_the_end(game, viewer):
    twin = RULES.redraw(game.state, viewer, Random(1))
    assert sorted(twin.stock) == sorted(game.state.stock)
    assert twin.but(stock=game.state.stock) == game.state
