"""The chance that a claim is true, from the cards and from how its maker has claimed so far."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import mul

from games.rulesets.double_bluff.knowledge import knowledge_in
from games.rulesets.double_bluff.manners import MANNERS, Likelihoods, likelihoods
from games.rulesets.double_bluff.odds import fit
from games.rulesets.double_bluff.view import View

ALIKE = 0.8
"""The chance that a player has the manner which prevails at their table."""
PRIOR = [manner.share for manner in MANNERS]


@dataclass(frozen=True)
class Reading:
    fit: float
    """By the cards alone: the share of possible hands of which the claim is true."""
    chance: float
    """That it is true, given that this player chose to say it."""


def read(view: View, number: int) -> dict[int, Reading]:
    """The others' claims in one round, by claimant, as the view's seat could judge them then."""
    records = [[1.0] * len(MANNERS) for _seat in view.counts]
    for round in view.rounds[: number - 1]:
        true = {each.seat for each in round.claims if each.true}
        for seat, _fit, said in _weighed(view, round.number):
            records[seat] = _times(records[seat], said.truly if seat in true else said.falsely)
    claims = list(_weighed(view, number))
    evidence = dict(enumerate(records))
    for seat, _fit, said in claims:
        evidence[seat] = _times(records[seat], said.either_way)
    readings = {}
    for seat, by_cards, said in claims:
        belief = _times(records[seat], _expected_of(seat, evidence))
        chance = _dot(belief, said.truly) / _dot(belief, said.either_way)
        readings[seat] = Reading(by_cards, chance)
    return readings


def _weighed(view: View, number: int) -> Iterator[tuple[int, float, Likelihoods]]:
    known = knowledge_in(view, number)
    for each in known.published:
        if each.claim and each.seat != view.seat:
            chances = known.positions(each.seat, each.claim)
            yield each.seat, fit(each.claim, chances), likelihoods(each.claim, chances)


def _expected_of(seat: int, evidence: Mapping[int, Sequence[float]]) -> list[float]:
    """How likely each manner is for a seat, from the way that the others play."""
    prevails = PRIOR
    for other, record in evidence.items():
        if other != seat:
            unlike = (1 - ALIKE) * _dot(PRIOR, record)
            prevails = _times(prevails, [ALIKE * each + unlike for each in record])
    return [ALIKE * each + (1 - ALIKE) * share for each, share in zip(prevails, PRIOR, strict=True)]


def _times(belief: Sequence[float], likelihood: Sequence[float]) -> list[float]:
    """Bayes's rule. What no manner can explain, such as a discard come back, changes nothing."""
    total = _dot(belief, likelihood)
    if not total:
        return list(belief)
    return [one * other / total for one, other in zip(belief, likelihood, strict=True)]


def _dot(these: Sequence[float], those: Sequence[float]) -> float:
    return float(sum(map(mul, these, those)))
