from random import Random

import pytest

from games.engine.game import Game
from games.rulesets.double_bluff.deal import count_cards_each
from games.rulesets.double_bluff.ruleset import DoubleBluff
from games.rulesets.double_bluff.web.moments import describe_reveal


def play_rounds(seats, seed):
    """At random, with about one move in eight left unmade."""
    random, game = Random(seed), Game.deal(DoubleBluff(), bytes([seed]) * 32, seats, {})
    while game.phase:
        while game.todo and random.random() > 1 / (8 * seats):
            seat = random.choice(game.todo)
            game = game.act(seat, game.ruleset.random_move(game.view(seat), random))
        game = game.expire()
    return game.view(0).rounds


@pytest.mark.parametrize(("seats", "seed"), [(3, 1), (4, 2), (5, 3), (5, 4), (8, 5)])
def test_the_beats_and_my_reasons_both_lead_from_the_old_counts_to_the_new(seats, seed):
    before = [count_cards_each(seats)] * seats
    for round in play_rounds(seats, seed):
        for seat in range(seats):
            moment = describe_reveal(round, seat)
            assert [*moment.counts] == before
            counts = dict(enumerate(before))
            for beat in moment.beats:
                counts |= beat.counts
            assert tuple(counts.values()) == round.counts
            change = sum(line.change or 0 for line in moment.lines)
            assert before[seat] + change == round.counts[seat]
        before = [*round.counts]
