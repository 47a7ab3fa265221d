"""The chance that a claim is true, from the cards and from how its maker tends to claim."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import mul

from games.rulesets.double_bluff.ai.baselines import list_neighbours
from games.rulesets.double_bluff.ai.knowledge import recall_knowledge
from games.rulesets.double_bluff.ai.odds import estimate_fit
from games.rulesets.double_bluff.claims import list_kinds
from games.rulesets.double_bluff.moves import Claim
from games.rulesets.double_bluff.view import View


@dataclass(frozen=True)
class Manner:
    """How often a player makes each sort of claim. `wild` is never 0, since people slip."""

    share: float
    """The share of all players who are assumed to have this manner."""
    honest: float
    surprising: float
    """A truth, chosen for looking unlikely."""
    one_off: float
    believable: float
    """A lie that names a position which the card might well have had."""
    wild: float
    """Any position, without a look at the hand."""


MANNERS = (
    Manner(share=0.12, honest=0.99, surprising=0, one_off=0, believable=0, wild=0.01),
    Manner(share=0.13, honest=0.7, surprising=0.05, one_off=0.1, believable=0.13, wild=0.02),
    Manner(share=0.3, honest=0.495, surprising=0, one_off=0.495, believable=0, wild=0.01),
    Manner(share=0.15, honest=0.05, surprising=0.4, one_off=0, believable=0.53, wild=0.02),
    Manner(share=0.1, honest=0.1, surprising=0, one_off=0.35, believable=0.5, wild=0.05),
    Manner(share=0.2, honest=0, surprising=0, one_off=0, believable=0, wild=1),
)
PRIOR = [manner.share for manner in MANNERS]
ALIKE = 0.8
"""The chance that a player has the manner which prevails at their table."""


@dataclass(frozen=True)
class Likelihoods:
    """For each manner, the chance of saying just this about the card."""

    truly: Sequence[float]
    falsely: Sequence[float]

    @property
    def either_way(self) -> list[float]:
        return [true + false for true, false in zip(self.truly, self.falsely, strict=True)]


def estimate_likelihoods(claim: Claim, chances: Sequence[float]) -> Likelihoods:
    """`chances` are those of the card's real position."""
    held, true = len(chances), min(estimate_fit(claim, chances), 1)
    # A card has four true ranked claims, and a fifth if it happens to be alone in its suit.
    honest = true / (4 + 0.75 ** (held - 1))
    wild = 1 / len(list_kinds(claim.card))
    one_off, doubtful = 0.0, true * (1 - true) / 4
    if claim.position:
        wild /= held
        beside = list_neighbours(claim.position, held)
        one_off = sum(chances[real - 1] / len(list_neighbours(real, held)) for real in beside) / 4
        doubtful /= sum(chance * (1 - chance) for chance in chances) or 1
    truly, falsely = wild * true, wild * (1 - true)
    return Likelihoods(
        [way.honest * honest + way.surprising * doubtful + way.wild * truly for way in MANNERS],
        [way.one_off * one_off + way.believable * doubtful + way.wild * falsely for way in MANNERS],
    )


@dataclass(frozen=True)
class Reading:
    fit: float
    """By the cards alone: the share of possible hands of which the claim is true."""
    chance: float
    """That it is true, given that this player chose to say it."""


def assess_claims(view: View, number: int) -> dict[int, Reading]:
    """The others' claims in one round, by claimant, as the view's seat could judge them then."""
    records = [[1.0] * len(MANNERS) for _seat in view.counts]
    for round in view.rounds[: number - 1]:
        true = {each.seat for each in round.claims if each.true}
        for seat, _fit, said in _weigh_claims(view, round.number):
            records[seat] = _multiply(records[seat], said.truly if seat in true else said.falsely)
    claims = list(_weigh_claims(view, number))
    evidence = dict(enumerate(records))
    for seat, _fit, said in claims:
        evidence[seat] = _multiply(records[seat], said.either_way)
    readings = {}
    for seat, by_cards, said in claims:
        belief = _multiply(records[seat], _estimate_manners(seat, evidence))
        chance = _dot(belief, said.truly) / _dot(belief, said.either_way)
        readings[seat] = Reading(by_cards, chance)
    return readings


def _weigh_claims(view: View, number: int) -> Iterator[tuple[int, float, Likelihoods]]:
    known = recall_knowledge(view, number)
    for each in known.published:
        if each.claim and each.seat != view.seat:
            chances = known.positions(each.seat, each.claim)
            likelihoods = estimate_likelihoods(each.claim, chances)
            yield each.seat, estimate_fit(each.claim, chances), likelihoods


def _estimate_manners(seat: int, evidence: Mapping[int, Sequence[float]]) -> list[float]:
    """How likely each manner is for a seat, from the way that the others play."""
    prevails = PRIOR
    for other, record in evidence.items():
        if other != seat:
            unlike = (1 - ALIKE) * _dot(PRIOR, record)
            prevails = _multiply(prevails, [ALIKE * each + unlike for each in record])
    return [ALIKE * each + (1 - ALIKE) * share for each, share in zip(prevails, PRIOR, strict=True)]


def _multiply(belief: Sequence[float], likelihood: Sequence[float]) -> list[float]:
    """Bayes's rule. Evidence that fits no manner, such as a discard seen again, is ignored."""
    total = _dot(belief, likelihood)
    if not total:
        return list(belief)
    return [one * other / total for one, other in zip(belief, likelihood, strict=True)]


def _dot(these: Sequence[float], those: Sequence[float]) -> float:
    return float(sum(map(mul, these, those)))
