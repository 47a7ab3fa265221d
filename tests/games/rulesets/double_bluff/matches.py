"""Games between bots, played once for all the tests that read them."""

from functools import cache
from random import Random

from games.engine.game import Game
from tests.games.rulesets.double_bluff.table import RULES

MIXED = ("strong", "bluffer", "random", "honest", "bluffer")


def finish_phase(game, bots, random):
    """The game with all that the bots, by seat, have to do in this phase done."""
    for seat in game.todo:
        while move := RULES.bots[bots[seat]].move(game.view(seat), random):
            game = game.act(seat, move)
    assert game.todo == ()
    return game


@cache
def match(bots, seed):
    """The game as each phase is about to close, and at the end."""
    random, games = Random(seed), []
    game = Game.deal(RULES, b"%d" % seed, len(bots), {})
    while game.phase:
        games.append(finish_phase(game, bots, random))
        game = games[-1].expire()
    return (*games, game)
