"""Three plain bots, against which the strong one is measured."""

from abc import abstractmethod
from random import Random

from games.engine.bots import Bot
from games.rulesets.double_bluff.claims import list_kinds, list_true_claims
from games.rulesets.double_bluff.hands import Cards, without
from games.rulesets.double_bluff.moves import Claim, Give, Move, Verdict, Vote
from games.rulesets.double_bluff.random_play import VERDICTS
from games.rulesets.double_bluff.view import View


class Diligent(Bot[View, Move]):
    """Makes every move that a phase asks for. By default its calls and gifts are random."""

    def move(self, view: View, random: Random) -> Move | None:
        if view.phase is None or not view.hand:
            return None
        if view.phase == "claim":
            return None if view.claim else self.claim(view, view.hand, random)
        for seat in view.polls:
            if seat not in view.votes:
                return Vote(seat=seat, verdict=self.verdict(view, seat, random))
        for seat in view.choose:
            if seat not in view.picks and (free := without(view.hand, view.picks.values())):
                return Give(seat=seat, card=self.gift(view, seat, free, random))
        return None

    @abstractmethod
    def claim(self, view: View, hand: Cards, random: Random) -> Claim: ...

    def verdict(self, view: View, claimant: int, random: Random) -> Verdict:
        return random.choice(VERDICTS)

    def gift(self, view: View, creditor: int, free: Cards, random: Random) -> str:
        return random.choice(free)


class Haphazard(Diligent):
    """The baseline called Random: any card, any legal kind, any position."""

    def claim(self, view: View, hand: Cards, random: Random) -> Claim:
        card = random.choice(hand)
        kind = random.choice(list_kinds(card))
        position = None if kind == "only_of_suit" else random.randint(1, len(hand))
        return Claim(card=card, kind=kind, position=position)


class Honest(Diligent):
    """Never lies, and believes everyone."""

    def claim(self, view: View, hand: Cards, random: Random) -> Claim:
        return random.choice(list_true_claims(hand))

    def verdict(self, view: View, claimant: int, random: Random) -> Verdict:
        return "truth"


class Bluffer(Diligent):
    """Half of its claims are true, and the others are one place off."""

    def claim(self, view: View, hand: Cards, random: Random) -> Claim:
        truths = list_true_claims(hand)
        if random.random() < 0.5:
            return random.choice(truths)
        claim, position = random.choice([(each, each.position) for each in truths if each.position])
        return claim.but(position=random.choice(list_neighbours(position, len(hand))))


def list_neighbours(position: int, held: int) -> list[int]:
    """The legal positions that are one place off."""
    return [other for other in (position - 1, position + 1) if 1 <= other <= held]
