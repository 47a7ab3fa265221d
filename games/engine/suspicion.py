"""Weighs the observations of many games. docs/collusion.md gives the method and its error rates."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from heapq import nsmallest
from itertools import accumulate, compress
from math import exp, prod
from typing import Any, NamedTuple

from games.engine.evidence import Count, Evidence, Observation, Pair

FLAG_AT = 1 / 40
"""A pair is flagged if no more than this share of honest leagues would have one as striking."""
MAX_FINDINGS = 20
MAX_OCCASIONS = 200
"""Of each pair only the latest are weighed, since the work grows with the square of this."""
LONG_RECORD = 8
"""A pair with fewer games together needs longer odds, since there are so many such pairs."""
WEIGHT_OF_TOO_SELDOM = 1 / 4
MAX_DOUBT = 1
# Points along a normal curve, each with its share.
_HEIGHTS = {point: exp(-point * point / 2) for point in range(-3, 4)}
NORMAL = {point: height / sum(_HEIGHTS.values()) for point, height in _HEIGHTS.items()}

Games = Iterable[Sequence[Observation]]
"""Each game's observations, oldest first, with members in place of seats."""


class Finding(NamedTuple):
    game: str
    pair: Pair
    tally: Count
    chance: float
    """That some pair, of all that were looked at, would be as striking if everyone were honest."""

    @property
    def is_flagged(self) -> bool:
        return self.chance <= FLAG_AT


class Weighed(NamedTuple):
    findings: list[Finding]
    """The most striking first."""
    pairs: int


@dataclass(frozen=True)
class Test:
    """One pair's count, looked at from one end: as too high, or as too low."""

    game: str
    pair: Pair
    tally: Count
    tails: Sequence[float]
    """The chance of each count or a more extreme one, from the most extreme inwards."""
    tail: float
    weight: float

    @property
    def score(self) -> float:
        """The lower, the more striking."""
        return self.tail / self.weight

    def find_chance_of(self, score: float) -> float:
        """That honest play scores so low. For a record too short to do so it is 0."""
        # The margin keeps rounding from hiding a test's own tail.
        reached = bisect_right(self.tails, score * self.weight * (1 + 1e-9))
        return min(self.tails[reached - 1], 1) if reached else 0


def weigh_evidence(games: Mapping[str, tuple[Evidence[Any], Games]]) -> Weighed:
    """By slug, each ruleset's evidence and the games that were played under it."""
    tests = [test for game, given in games.items() for test in _list_tests(game, *given)]
    findings = [
        Finding(each.game, each.pair, each.tally, _find_chance_anywhere(each.score, tests))
        for each in nsmallest(MAX_FINDINGS, tests, key=lambda test: test.score)
    ]
    return Weighed(findings, len({frozenset(test.pair) for test in tests}))


def _find_chance_anywhere(score: float, tests: Sequence[Test]) -> float:
    return 1 - prod(1 - test.find_chance_of(score) for test in tests)


def _list_tests(game: str, evidence: Evidence[Any], games: Games) -> Iterator[Test]:
    by_pair: dict[Pair, list[Observation]] = defaultdict(list)
    shared = Counter[Pair]()
    for observations in games:
        shared.update({(each.player, each.other) for each in observations})
        for each in observations:
            by_pair[each.player, each.other].append(each)
    latest = {pair: own[-MAX_OCCASIONS:] for pair, own in by_pair.items()}
    times, occasions = Counter[int](), Counter[int]()
    for (player, _other), own in latest.items():
        times[player] += sum(each.happened for each in own)
        occasions[player] += len(own)
    for pair, expectation in evidence.expect(latest).items():
        happened = [each.happened for each in latest[pair]]
        elsewhere = times[pair[0]] - sum(happened), occasions[pair[0]] - len(happened)
        count = Count(sum(happened), len(happened), sum(expectation.chances), *elsewhere)
        points = expectation.points or [1] * len(happened)
        scored = sum(compress(points, happened))
        chances = list_chances_of_totals(expectation.chances, points, expectation.doubt)
        weight = min(shared[pair] / LONG_RECORD, 1) ** 4
        from_the_top = [*accumulate(reversed(chances))]
        yield Test(game, pair, count, from_the_top, from_the_top[-1 - scored], weight)
        if evidence.is_two_sided:
            from_the_bottom, weight = [*accumulate(chances)], weight * WEIGHT_OF_TOO_SELDOM
            yield Test(game, pair, count, from_the_bottom, from_the_bottom[scored], weight)


def list_chances_of_totals(
    chances: Sequence[float], points: Sequence[int], doubt: float
) -> list[float]:
    """That the occasions on which it happens come to no points, to one, to two and so on."""
    exact = [1.0]
    for chance, worth in zip(chances, points, strict=True):
        steps = zip(exact + [0] * worth, [0] * worth + exact, strict=True)
        exact = [same * (1 - chance) + fewer * chance for same, fewer in steps]
    if not doubt:
        return exact
    mixed, middle = [0.0] * len(exact), len(exact) // 2
    for deviations, share in NORMAL.items():
        # To multiply the odds of every point by r is to multiply the chance of k by r to the k.
        ratio = exp(deviations * min(doubt, MAX_DOUBT))
        tilted = [chance * ratio ** (total - middle) for total, chance in enumerate(exact)]
        scale = share / sum(tilted)
        mixed = [before + scale * chance for before, chance in zip(mixed, tilted, strict=True)]
    return mixed
