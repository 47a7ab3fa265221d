"""Ways of choosing a claim, and how likely each makes the claim that was heard."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.rulesets.double_bluff.baselines import next_to
from games.rulesets.double_bluff.claims import kinds_for
from games.rulesets.double_bluff.moves import Claim
from games.rulesets.double_bluff.odds import fit


@dataclass(frozen=True)
class Manner:
    """How often a player makes each sort of claim. None rules out a wild one: people slip."""

    share: float
    """Of all players, before anything is known of them."""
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


@dataclass(frozen=True)
class Likelihoods:
    """For each manner, the chance of saying just this about the card."""

    truly: Sequence[float]
    falsely: Sequence[float]

    @property
    def either_way(self) -> list[float]:
        return [true + false for true, false in zip(self.truly, self.falsely, strict=True)]


def likelihoods(claim: Claim, chances: Sequence[float]) -> Likelihoods:
    """`chances` are those of the card's real position."""
    held, true = len(chances), min(fit(claim, chances), 1)
    # A card has four true ranked claims, and a fifth if it happens to be alone in its suit.
    honest = true / (4 + 0.75 ** (held - 1))
    wild = 1 / len(kinds_for(claim.card))
    one_off, doubtful = 0.0, true * (1 - true) / 4
    if claim.position:
        wild /= held
        beside = next_to(claim.position, held)
        one_off = sum(chances[real - 1] / len(next_to(real, held)) for real in beside) / 4
        doubtful /= sum(chance * (1 - chance) for chance in chances) or 1
    truly, falsely = wild * true, wild * (1 - true)
    return Likelihoods(
        [way.honest * honest + way.surprising * doubtful + way.wild * truly for way in MANNERS],
        [way.one_off * one_off + way.believable * doubtful + way.wild * falsely for way in MANNERS],
    )
