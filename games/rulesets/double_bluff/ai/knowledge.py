"""What one seat knew of the cards while a round's polls were open.

It draws only on the seat's own secrets and on what was public by then, so a later view, even
one with every hand laid open, gives the same answer.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from games.engine.cards import DECK
from games.rulesets.double_bluff.ai.odds import Pool, estimate_positions
from games.rulesets.double_bluff.claims import Published
from games.rulesets.double_bluff.deal import count_cards_each, count_decks
from games.rulesets.double_bluff.moves import Claim
from games.rulesets.double_bluff.view import View


@dataclass(frozen=True)
class Gift:
    """A card that the seat gave away, and the chance that its receiver still has it."""

    card: str
    receiver: int
    kept: float


@dataclass(frozen=True)
class Knowledge:
    published: Sequence[Published]
    counts: Sequence[int]
    pool: Pool
    """The copies that could be anywhere. A gift adds the chance that it was passed on."""
    gifts: Sequence[Gift]

    def positions(self, claimant: int, claim: Claim) -> Sequence[float]:
        """The chance of each position that the claim's card could really have."""
        likely = {gift.card: gift.kept for gift in self.gifts if gift.receiver == claimant}
        return estimate_positions(claim, self.counts[claimant], self.pool, likely)


def recall_knowledge(view: View, number: int) -> Knowledge:
    """For a round that the view's seat played, or whose polls are open."""
    is_settled = number <= len(view.rounds)
    published = view.rounds[number - 1].claims if is_settled else view.published
    hand = view.past_hands[number - 1] if is_settled else view.hand or ()
    log = [entry for entry in view.log if entry.round <= number and entry.seat is not None]
    pool = build_public_pool(view, number)
    _take_from_pool(pool, hand)
    _take_from_pool(pool, (each.card for each in published if each.seat != view.seat))
    _take_from_pool(pool, (entry.card for entry in log if entry.kind == "discarded"))
    gifts = []
    # The latest first: a card may have come back and been given again.
    for entry in reversed(log):
        if entry.kind == "sent" and entry.seat is not None:
            kept = _estimate_kept(view, entry.card, entry.seat, entry.round, number)
            is_shown = any((each.seat, each.card) == (entry.seat, entry.card) for each in published)
            if not is_shown and (kept := min(kept, pool[entry.card])):
                gifts.append(Gift(entry.card, entry.seat, kept))
                pool[entry.card] -= kept
    return Knowledge(published, get_counts(view, number), pool, gifts)


def build_public_pool(view: View, number: int) -> dict[str, float]:
    """Every copy but those that were published before this round."""
    pool = dict.fromkeys(DECK, float(count_decks(len(view.counts))))
    for round in view.rounds[: number - 1]:
        _take_from_pool(pool, (each.card for each in round.claims))
    return pool


def get_counts(view: View, number: int) -> Sequence[int]:
    seats = len(view.counts)
    return view.rounds[number - 2].counts if number > 1 else (count_cards_each(seats),) * seats


def _take_from_pool(pool: dict[str, float], cards: Iterable[str]) -> None:
    for card in cards:
        # Never below 0: discards refill an empty stock, so one copy can be seen twice.
        if pool[card]:
            pool[card] -= 1


def _estimate_kept(view: View, card: str, receiver: int, since: int, until: int) -> float:
    """The chance that the receiver still has the card, if they pay debts with random cards."""
    kept = 1.0
    for round in view.rounds[since - 1 : until - 1]:
        if any((each.seat, each.card) == (receiver, card) for each in round.claims):
            return 0
        held = get_counts(view, round.number)[receiver] - 1
        owed = sum(debt.debtor == receiver for debt in round.debts)
        if owed >= held or receiver in round.out:
            return 0
        kept *= 1 - owed / held
    return kept
