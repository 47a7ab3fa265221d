"""Where a card is likely to rank in a hand that one cannot see."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from games.engine.cards import DECK
from games.rulesets.double_bluff.claims import is_true
from games.rulesets.double_bluff.moves import Claim, Kind

Pool = Mapping[str, float]
"""How many copies of each card are unaccounted for."""


def estimate_positions(
    claim: Claim, held: int, pool: Pool, likely: Mapping[str, float]
) -> list[float]:
    """The chance that the card is really 1st, 2nd and so on, of `held` cards.

    The hand has the claim's card, each `likely` card with its chance, and the rest from the pool.
    The only card of a suit counts as 1st.
    """
    ahead = list_cards_ahead(claim.card, claim.kind)
    cases: list[tuple[float, tuple[str, ...]]] = [(1, ())]
    for card, kept in likely.items():
        with_it = [(chance * kept, (*known, card)) for chance, known in cases]
        without_it = [(chance * (1 - kept), known) for chance, known in cases]
        cases = [case for case in with_it + without_it if case[0] and len(case[1]) < held] or cases
    total, weight = sum(pool.values()), sum(chance for chance, _known in cases)
    chances = [0.0] * held
    copies = [*filter(None, map(pool.__getitem__, ahead))]
    for chance, known in cases:
        # More copies of a card that is known to be there would share its place.
        placed = [pool[card] for card in known if card in ahead]
        cards = len(copies) - sum(map(bool, placed))
        drawn = _estimate_different_cards(
            cards, sum(copies) - sum(placed), total, held - 1 - len(known)
        )
        for place, share in enumerate(drawn, start=len(placed)):
            chances[place] += share * chance / weight
    return chances


def estimate_fit(claim: Claim, chances: Sequence[float]) -> float:
    """The share of possible hands of which the claim is true."""
    position = claim.position or 1
    return chances[position - 1] if position <= len(chances) else 0


@cache
def list_cards_ahead(card: str, kind: Kind) -> tuple[str, ...]:
    """The cards that push this one down a place, or that keep it from being alone in its suit."""
    first = Claim(card=card, kind=kind, position=None if kind == "only_of_suit" else 1)
    return tuple(other for other in DECK if not is_true(first, [card, other]))


@lru_cache(maxsize=16_384)
def _estimate_different_cards(
    cards: int, copies: float, pool: float, draws: int
) -> Sequence[float]:
    """The chance of drawing 0, 1, 2... of `cards` different cards, which have `copies` in all.

    Exact if each has as many copies as the next: with one deck it is the hypergeometric law.
    """
    chances = [1.0]
    for drawn in range(draws):
        after = [*chances, 0.0]
        for found, chance in enumerate(chances[:cards]):
            fresh = copies * (cards - found) / cards
            moved = chance * fresh / max(pool - drawn, fresh)
            after[found] -= moved
            after[found + 1] += moved
        chances = after
    return tuple(max(chance, 0) for chance in chances)
