"""Members who play Double Bluff by its rules, and read each other as well as their skill allows."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from math import exp
from random import Random

from bench.collusion.seasons import HELPED, HELPER, MEMBERS, Cheat, League
from games.engine.chance import Chance
from games.engine.ruleset import NoOptions
from games.rulesets.double_bluff import DoubleBluff
from games.rulesets.double_bluff.hands import Cards, from_the_top
from games.rulesets.double_bluff.moves import Claim, Vote
from games.rulesets.double_bluff.state import State

TRUST = 0.5
"""The spread of one member's trust in another, in log odds: a third are beyond 62% or 38%."""
ABSENCE = 0.03


@dataclass(frozen=True)
class Member:
    lies: float
    """The share of their claims."""
    tell: float
    """How far their claims look like what they are. Below 0, they mislead."""
    skill: float
    """How far their calls follow a claim's look."""
    credulity: float

    @classmethod
    def draw(cls, random: Random) -> "Member":
        is_readable = random.random() < 0.15
        tell = random.uniform(0.8, 1.6) if is_readable else random.gauss(0.25, 0.25)
        return cls(random.uniform(0.15, 0.85), tell, random.uniform(0, 1.6), random.gauss(0.1, 0.4))


class BluffLeague(League):
    ruleset = DoubleBluff()
    cheats = {
        "Feeds in 4 calls of 5": Cheat("feeds", 0.8),
        "The same, and the partner calls rightly in return": Cheat("feeds and is spared", 0.8),
        "Feeds in 4 calls of 5, and takes care to be right in the fifth": Cheat("covers", 0.8),
        "Feeds in 3 calls of 5": Cheat("feeds", 0.6),
        "Feeds in 2 calls of 5": Cheat("feeds", 0.4),
        "Feeds in 4 calls of 5, in only 4 of the 8 games": Cheat("feeds", 0.8, games=4),
        "Is told the answer in 4 calls of 5, and calls rightly": Cheat("is spared", 0.8),
    }

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.members = [Member.draw(self.random) for _member in range(MEMBERS)]
        self.trust = {pair: self.random.gauss(0, TRUST) for pair in permutations(range(MEMBERS), 2)}

    def play(self, members: Sequence[int], cheat: Cheat | None, random: Random) -> State:
        rules, secret = self.ruleset, random.randbytes(32)
        state: State = rules.setup(len(members), NoOptions(), Chance(secret, "deal")).state
        present: list[int] = []
        while state.phase:
            chance = Chance(secret, f"{state.round} {state.phase}")
            if state.phase == "claim":
                present = [seat for seat in state.playing if random.random() > ABSENCE]
                for seat in present:
                    lies = random.random() < self.members[members[seat]].lies
                    claim = _make_claim(state.players[seat].hand, lies, random)
                    state = rules.act(state, seat, claim, chance).state
            elif state.phase == "bluff":
                for claimant in present:
                    is_true = bool(state.players[claimant].claim_is_true)
                    tell = self.members[members[claimant]].tell
                    look = random.gauss(tell if is_true else -tell, 0.8)
                    for voter in (seat for seat in present if seat != claimant):
                        pair = members[voter], members[claimant]
                        is_right = _fix_call(pair, cheat, random) if cheat else None
                        believes = self._believes(pair, look, random)
                        believes = believes if is_right is None else is_right == is_true
                        vote = Vote(seat=claimant, verdict="truth" if believes else "lie")
                        state = rules.act(state, voter, vote, chance).state
            state = rules.expire(state, chance).state
        return state

    def _believes(self, pair: tuple[int, int], look: float, random: Random) -> bool:
        voter = self.members[pair[0]]
        odds = exp(voter.credulity + self.trust[pair] + voter.skill * look)
        return random.random() < odds / (1 + odds)


def _make_claim(hand: Cards, lies: bool, random: Random) -> Claim:
    card = random.choice(hand)
    position = from_the_top(hand).index(card) + 1
    return Claim(card=card, kind="highest", position=position % len(hand) + 1 if lies else position)


def _fix_call(pair: tuple[int, int], cheat: Cheat, random: Random) -> bool | None:
    """Whether the call is made right or made wrong. None leaves it honest."""
    if pair == (HELPER, HELPED) and cheat.manner != "is spared":
        return False if random.random() < cheat.rate else (cheat.manner == "covers" or None)
    if pair == (HELPED, HELPER) and cheat.manner.endswith("is spared"):
        return random.random() < cheat.rate or None
    return None
