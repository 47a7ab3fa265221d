"""A seat's chance to be first, judged from how near each rival may be."""

from typing import NamedTuple

from games.rulesets.liars_clue.cards import Hand
from games.rulesets.liars_clue.deal import SEATS
from games.rulesets.liars_clue.doubt import doubt
from games.rulesets.liars_clue.hand_sets import HandSet, heard_in
from games.rulesets.liars_clue.view import View
from games.rulesets.liars_clue.worlds import HIDDEN, Worlds

# Both were tuned in the arena.
OWN_FALL = 0.25
"""Each bit of one's own doubt halves the chance to win this many times."""
RIVAL_FALL = 1.8
"""Each bit of a rival's doubt halves this many times the chance that one answer ends it."""


class Race(NamedTuple):
    mine: Worlds
    rivals: dict[int, dict[Hand, Worlds]]
    """What each rival who is still in could know, for each hand that they may hold."""

    @classmethod
    def of(cls, view: View, mine: Worlds) -> "Race":
        heard, earlier = heard_in(view.questions), heard_in(view.questions[:-1])
        rivals: dict[int, dict[Hand, Worlds]] = {}
        for rival in SEATS:
            if rival != view.seat and rival not in view.out:
                rivals[rival] = {}
                for hand in mine.hands(rival):
                    dealt = Worlds.at_the_deal(rival, hand, view.revealed)
                    theirs = dealt.hearing(heard)
                    # Had they known before the last answer, they would have said so.
                    if not (theirs.is_certain and dealt.hearing(earlier).is_certain):
                        rivals[rival][hand] = theirs
        return cls(mine, rivals)

    def by_guessing(self) -> float:
        return max(self.mine.hands(HIDDEN).values()) / self.mine.size

    def by_waiting(self, answers: int) -> float:
        """If so many answers come before one's own next question."""
        chance = 2 ** (-OWN_FALL * doubt(self.mine))
        for rival, knowing in self.rivals.items():
            beaten = sum(
                worlds * _finishes(knowing[hand], answers)
                for hand, worlds in self.mine.hands(rival).items()
                if hand in knowing
            )
            chance *= 1 - beaten / self.mine.size
        return chance

    def by_asking(self, answerer: int, yes: HandSet) -> float:
        """The answer is public, so it may help a rival more than the asker."""
        outcomes = (self._told(answerer, hands) for hands in (yes, ~yes))
        wins = sum(
            race.mine.size * max(race.by_guessing(), race.by_waiting(len(self.rivals)))
            for race in outcomes
        )
        return round(wins / self.mine.size, 9)

    def _told(self, answerer: int, hands: HandSet) -> "Race":
        rivals = {
            rival: {hand: theirs.where(answerer, hands) for hand, theirs in knowing.items()}
            for rival, knowing in self.rivals.items()
        }
        return Race(self.mine.where(answerer, hands), rivals)


def _finishes(theirs: Worlds, answers: int) -> float:
    left = doubt(theirs)
    return 1 - (1 - 2 ** (-RIVAL_FALL * left)) ** answers if left else 1
