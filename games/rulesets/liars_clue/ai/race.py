"""A seat's chance to be first, judged from how near each rival may be."""

from typing import NamedTuple

from games.rulesets.liars_clue.ai.doubt import measure_doubt
from games.rulesets.liars_clue.ai.worlds import HIDDEN, Worlds
from games.rulesets.liars_clue.cards import SEATS
from games.rulesets.liars_clue.hand_sets import HandSet, recall_answers
from games.rulesets.liars_clue.view import View

OWN_FALL = 0.25
"""With d bits of doubt, one's own chance to win is taken as 2 ** (-OWN_FALL * d)."""
RIVAL_FALL = 1.8
"""With d bits of doubt, one answer makes a rival certain with chance 2 ** (-RIVAL_FALL * d)."""


class Supposed(NamedTuple):
    """A hand that a rival may hold, and what they could know if they do."""

    within: int
    """One's own worlds in which they hold it."""
    theirs: Worlds
    doubt: float


class Race(NamedTuple):
    mine: Worlds
    rivals: dict[int, list[Supposed]]
    """By seat, those who are still in."""

    @classmethod
    def of(cls, view: View, mine: Worlds) -> "Race":
        heard, earlier = recall_answers(view.questions), recall_answers(view.questions[:-1])
        rivals: dict[int, list[Supposed]] = {
            seat: [] for seat in SEATS if seat != view.seat and seat not in view.out
        }
        for rival, supposed in rivals.items():
            for hand in mine.hands(rival):
                dealt = Worlds.at_the_deal(rival, hand, view.revealed)
                theirs = dealt.hearing(heard)
                left = measure_doubt(theirs)
                # Skips a hand with which they would have known, and won, an answer ago.
                if left or measure_doubt(dealt.hearing(earlier)):
                    supposed.append(Supposed(mine.holding[rival][hand], theirs, left))
        return cls(mine, rivals)

    def by_guessing(self) -> float:
        return max(self.mine.hands(HIDDEN).values()) / self.mine.size

    def by_waiting(self, answers: int) -> float:
        """The chance to win, if this many answers come before one's own next question."""
        chance = 2 ** (-OWN_FALL * measure_doubt(self.mine))
        for supposed in self.rivals.values():
            beaten = sum(
                (self.mine.possible & each.within).bit_count()
                * _estimate_finish(each.doubt, answers)
                for each in supposed
            )
            chance *= 1 - beaten / self.mine.size
        return chance

    def by_asking(self, answerer: int, yes: HandSet) -> float:
        """The answer is public, so it may help a rival more than the asker."""
        wins = sum(
            race.mine.size * max(race.by_guessing(), race.by_waiting(len(self.rivals)))
            for race in self._outcomes(answerer, yes)
        )
        return round(wins / self.mine.size, 9)

    def _outcomes(self, answerer: int, yes: HandSet) -> list["Race"]:
        races = [
            Race(mine, {rival: [] for rival in self.rivals})
            for mine in self.mine.split(answerer, yes)
        ]
        for rival, supposed in self.rivals.items():
            if rival == answerer:
                # Their own answer tells them nothing.
                for race in races:
                    race.rivals[rival] = supposed
                continue
            for within, before, _doubt in supposed:
                for race, theirs in zip(races, before.split(answerer, yes), strict=True):
                    if race.mine.possible & within:
                        race.rivals[rival].append(Supposed(within, theirs, measure_doubt(theirs)))
        return races


def _estimate_finish(left: float, answers: int) -> float:
    return 1 - (1 - 2 ** (-RIVAL_FALL * left)) ** answers if left else 1
