"""The strong bot: it calls by the odds, and claims so as to be called wrongly."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import exp
from random import Random
from statistics import fmean

from games.rulesets.double_bluff.ai.baselines import Diligent
from games.rulesets.double_bluff.ai.knowledge import build_public_pool, get_counts
from games.rulesets.double_bluff.ai.odds import Pool, estimate_fit, estimate_positions
from games.rulesets.double_bluff.ai.reading import assess_claims
from games.rulesets.double_bluff.claims import list_true_claims
from games.rulesets.double_bluff.hands import Cards
from games.rulesets.double_bluff.moves import Claim, Verdict
from games.rulesets.double_bluff.view import View

LOOKS_LIKELY = 0.75
"""A position looks likely if it has this share of the likeliest one's chance."""
FIRST_GUESS = {True: 0.58, False: 0.42}
"""How often a stranger believes a claim that looks likely, and one that does not."""
GUESS_WEIGHT = 1.5
"""How many votes that guess is worth."""
OWN_WEIGHT = 2
"""A vote on the bot's own claim counts as this many, since it predicts the next one better."""
GREED = 3
"""How strongly it favours claims that should fool the table. It still mixes in the others."""


class Strong(Diligent):
    def claim(self, view: View, hand: Cards, random: Random) -> Claim:
        trust = _estimate_trust(view)
        pool = build_public_pool(view, view.round)
        options, weights = [], []
        for claim, position, looks_likely, weight in _list_options(hand, pool):
            believed = trust[looks_likely]
            fooled = 1 - believed if position == claim.position else believed
            options.append((claim, position))
            weights.append(weight * exp(GREED * fooled))
        [(claim, position)] = random.choices(options, weights)
        return claim.but(position=position)

    def verdict(self, view: View, claimant: int, random: Random) -> Verdict:
        return "truth" if assess_claims(view, view.round)[claimant].chance > 0.5 else "lie"

    def gift(self, view: View, creditor: int, free: Cards, random: Random) -> str:
        """Gives away least: a card that came from the creditor or, failing that, from anyone."""
        received = [entry for entry in view.log if entry.kind == "received" and entry.card in free]
        theirs = [entry for entry in received if entry.seat == creditor]
        return random.choice([entry.card for entry in theirs or received] or free)


def _list_options(hand: Cards, pool: Pool) -> Iterator[tuple[Claim, int, bool, float]]:
    """Each true ranked claim, with each position that could be said in its place.

    Where the table gives a position the chance p, it is said truly with weight p(1 - p) over all
    hands, and falsely with just the same. So by these weights a claim's words give nothing away.
    """
    for claim in list_true_claims(hand):
        if claim.position is None:
            continue
        others = {**pool, claim.card: max(pool[claim.card] - 1, 0)}
        chances = estimate_positions(claim, len(hand), others, {})
        for position, chance in enumerate(chances, start=1):
            # Never quite 0, since `random.choices` needs some weight even if every rank is certain.
            weight = max(1 - chance, 1e-6) if position == claim.position else chance
            yield claim, position, _looks_likely(chance, chances), weight


def _estimate_trust(view: View) -> dict[bool, float]:
    """The share of the table that will believe a claim, by whether it looks likely."""
    votes: Counter[tuple[int, bool]] = Counter()
    believed: Counter[tuple[int, bool]] = Counter()
    for round in view.rounds:
        pool, counts = build_public_pool(view, round.number + 1), get_counts(view, round.number)
        looks = {}
        for each in round.claims:
            if each.claim:
                chances = estimate_positions(each.claim, counts[each.seat], pool, {})
                looks[each.seat] = _looks_likely(estimate_fit(each.claim, chances), chances)
        for call in round.calls:
            if call.verdict:
                key = call.voter, looks[call.claimant]
                weight = OWN_WEIGHT if call.claimant == view.seat else 1
                votes[key] += weight
                believed[key] += weight * (call.verdict == "truth")
    voters = [seat for seat in range(len(view.counts)) if seat not in (view.seat, *view.out)]
    return {
        look: fmean(
            (believed[seat, look] + GUESS_WEIGHT * guess) / (votes[seat, look] + GUESS_WEIGHT)
            for seat in voters
        )
        for look, guess in FIRST_GUESS.items()
    }


def _looks_likely(chance: float, chances: Sequence[float]) -> bool:
    return chance >= LOOKS_LIKELY * max(chances)
