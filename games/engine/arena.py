"""Seeded matches between bots, and their means with 95% confidence intervals."""

from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

from games.engine.bots import AnyBot
from games.engine.game import Game
from games.engine.random_play import MAX_STEPS, deal_at_random
from games.engine.requirements import Nonconforming, Rule
from games.engine.ruleset import AnyRuleset
from games.engine.values import Json, Value

Z = NormalDist().inv_cdf(0.975)


def play_match(
    ruleset: AnyRuleset, bots: Sequence[AnyBot], seed: str, options: Json | None = None
) -> Game:
    """The finished game, with `bots` by seat. The deal depends on the seed alone."""
    game = deal_at_random(ruleset, len(bots), options, Random(f"{seed} deal"))
    randoms = [Random(f"{seed} seat {seat}") for seat in range(len(bots))]
    last = 0
    for _step in range(MAX_STEPS):
        if game.phase is None:
            return game
        if made := _find_next_move(game, bots, randoms, last):
            last = made[0]
            game = game.act(*made)
        else:
            game = game.expire()
    raise Nonconforming(Rule.PLAY_ENDS, f"bots still play after {MAX_STEPS} steps")


def measure_win_share(
    ruleset: AnyRuleset, bot: AnyBot, rival: AnyBot, seats: int, seed: int, number: int
) -> float:
    """The bot's share of the win in one of a series of games, in which its seat moves round."""
    own = number % seats
    bots = [bot if seat == own else rival for seat in range(seats)]
    result = play_match(ruleset, bots, f"{seed}.{number}").result
    return 1 / len(result.winners) if result and own in result.winners else 0


def _find_next_move(
    game: Game, bots: Sequence[AnyBot], randoms: Sequence[Random], last: int
) -> tuple[int, Value] | None:
    """Whoever moved last may interject first, and then those to their left."""
    assert game.phase is not None
    seats = sorted(game.phase.playing, key=lambda seat: (seat - last) % len(bots))
    for seat in seats:
        if bots[seat].interjects:
            move = bots[seat].interjection(game.view(seat), randoms[seat])
            if move is not None:
                return seat, move
    for seat in game.todo:
        if (move := bots[seat].move(game.view(seat), randoms[seat])) is not None:
            return seat, move
    return None


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float


def estimate_share(shares: Sequence[float]) -> Estimate:
    """Wilson's interval, which keeps a width at 0 and 1. Shared wins only make it cautious."""
    mean, spread = fmean(shares), Z**2 / len(shares)
    middle = (mean + spread / 2) / (1 + spread)
    reach = sqrt(spread * mean * (1 - mean) + spread**2 / 4) / (1 + spread)
    return Estimate(mean, max(middle - reach, 0), min(middle + reach, 1))


def estimate_mean(counts: Sequence[float]) -> Estimate:
    mean, reach = fmean(counts), Z * stdev(counts) / sqrt(len(counts))
    return Estimate(mean, mean - reach, mean + reach)
