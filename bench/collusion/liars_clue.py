"""Members who play Liar's Clue by its rules. Some wait until they are sure, and some gamble."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from bench.collusion.seasons import HELPED, HELPER, MEMBERS, Cheat, League
from games.engine.chance import Chance
from games.rulesets.liars_clue.ai.worlds import HIDDEN, Worlds
from games.rulesets.liars_clue.cards import CARDS, SEATS, Hand
from games.rulesets.liars_clue.hand_sets import ONLY
from games.rulesets.liars_clue.moves import Ask, Guess
from games.rulesets.liars_clue.questions import AnyOf
from games.rulesets.liars_clue.ruleset import LiarsClue, Options
from games.rulesets.liars_clue.state import State


@dataclass(frozen=True)
class Member:
    nerve: float
    """The least chance at which they guess."""
    alertness: float
    """How often they work the odds out after an answer."""


class ClueLeague(League):
    ruleset = LiarsClue()
    cheats = {
        "Is told a partner’s hand in every game": Cheat("pools", 1),
        "Is told it in 4 games of 5": Cheat("pools", 0.8),
        "Is told it in every game, but waits until the guess looks even": Cheat("waits", 1),
        "Has seen the hidden hand, and names it after eight questions": Cheat("knows", 1),
    }

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.members = [
            Member(self.random.choice((1, 1, 0.66, 0.5, 0.33)), self.random.uniform(0.2, 0.9))
            for _member in range(MEMBERS)
        ]

    def play(self, members: Sequence[int], cheat: Cheat | None, random: Random) -> State:
        rules, chance = self.ruleset, Chance(random.randbytes(32), "deal")
        state: State = rules.setup(len(SEATS), Options(), chance).state
        deal = state.deal
        known = [Worlds.at_the_deal(seat, deal.hands[seat], deal.revealed) for seat in SEATS]
        told = members.index(HELPED) if cheat and random.random() < cheat.rate else None
        while not state.over:
            if state.turn is None:
                return rules.expire(state, chance).state
            ask = _ask(state, state.turn, random)
            state = rules.act(state, state.turn, ask, chance).state
            known = [worlds.after(state.questions[-1]) for worlds in known]
            for seat in random.sample(state.playing, len(state.playing)):
                member = self.members[members[seat]]
                if state.over or random.random() > member.alertness:
                    continue
                cards, odds = _find_likeliest(known[seat])
                dares = odds >= member.nerve
                if cheat and seat == told and cheat.manner == "knows":
                    cards, dares = deal.hidden, len(state.questions) >= 8
                elif cheat and seat == told:
                    partner = members.index(HELPER)
                    pooled = known[seat].where(partner, ONLY[deal.hands[partner]])
                    cards, real_odds = _find_likeliest(pooled)
                    apparent = known[seat].hands(HIDDEN)[cards] / known[seat].size
                    dares = real_odds == 1 and (cheat.manner == "pools" or apparent >= 0.5)
                if dares:
                    state = rules.act(state, seat, Guess(type="guess", cards=cards), chance).state
        return state


def _ask(state: State, seat: int, random: Random) -> Ask:
    unseen = [card for card in CARDS if card not in (*state.deal.revealed, *state.deal.hands[seat])]
    question = AnyOf(cards=tuple(random.sample(unseen, random.randint(1, 3))))
    opponent = random.choice([other for other in SEATS if other != seat])
    return Ask(type="ask", seat=opponent, question=question)


def _find_likeliest(worlds: Worlds) -> tuple[Hand, float]:
    hands = worlds.hands(HIDDEN)
    cards = max(hands, key=hands.__getitem__)
    return cards, hands[cards] / worlds.size
