"""Means with their 95% confidence intervals."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float


def of_shares(shares: Sequence[float]) -> Estimate:
    """Wilson's interval, which keeps a width at 0 and 1. Shared wins only make it cautious."""
    mean, spread = fmean(shares), Z**2 / len(shares)
    middle = (mean + spread / 2) / (1 + spread)
    reach = sqrt(spread * mean * (1 - mean) + spread**2 / 4) / (1 + spread)
    return Estimate(mean, max(middle - reach, 0), min(middle + reach, 1))


def of_counts(counts: Sequence[float]) -> Estimate:
    mean, reach = fmean(counts), Z * stdev(counts) / sqrt(len(counts))
    return Estimate(mean, mean - reach, mean + reach)
