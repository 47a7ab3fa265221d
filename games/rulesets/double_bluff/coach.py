"""Each claim that a player had to call, beside the chance that it was true."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from games.engine.coach import Coach
from games.rulesets.double_bluff.claims import Published
from games.rulesets.double_bluff.hands import Cards
from games.rulesets.double_bluff.knowledge import counts_in
from games.rulesets.double_bluff.moves import Verdict
from games.rulesets.double_bluff.reading import read
from games.rulesets.double_bluff.view import View

TOSS_UP = 0.05
"""So near to evens, neither call is the better one."""


@dataclass(frozen=True)
class Poll:
    claim: Published
    held: int
    fit: float
    chance: float
    called: Verdict | None
    true: bool | None
    """None while the poll is open."""

    @property
    def advice(self) -> Verdict | None:
        if abs(self.chance - 0.5) < TOSS_UP:
            return None
        return "truth" if self.chance > 0.5 else "lie"

    @property
    def is_right(self) -> bool:
        return self.true is not None and self.called == ("truth" if self.true else "lie")

    @property
    def is_against_the_odds(self) -> bool:
        return None not in (self.called, self.advice) and self.called != self.advice


@dataclass(frozen=True)
class Lesson:
    """One round."""

    number: int
    is_open: bool
    hand: Cards
    polls: Sequence[Poll]

    @property
    def right(self) -> int:
        return sum(poll.is_right for poll in self.polls)


@dataclass(frozen=True)
class Review:
    """Its sums count the settled polls."""

    lessons: Sequence[Lesson]

    @property
    def settled(self) -> list[Poll]:
        return [poll for lesson in self.lessons if not lesson.is_open for poll in lesson.polls]

    @property
    def right(self) -> int:
        return sum(poll.is_right for poll in self.settled)

    @property
    def right_by_the_odds(self) -> int:
        """How many calls the advice would have won. It leaves a toss-up as the player had it."""
        return sum(
            (poll.advice == "truth") == poll.true if poll.advice else poll.is_right
            for poll in self.settled
        )

    @property
    def toss_ups(self) -> int:
        return sum(poll.advice is None for poll in self.settled)

    @property
    def against_the_odds(self) -> list[Poll]:
        return [poll for poll in self.settled if poll.is_against_the_odds]

    @property
    def unanswered(self) -> int:
        return sum(poll.called is None for poll in self.settled)


class OddsCoach(Coach[View]):
    def review(self, view: View, random: Random) -> Review:
        lessons = []
        for round, hand in zip(view.rounds, view.past_hands, strict=True):
            if hand:
                calls = [call for call in round.calls if call.voter == view.seat]
                votes = {call.claimant: call.verdict for call in calls if call.verdict}
                truths = {each.seat: each.true for each in round.claims}
                polls = _polls(view, round.number, round.claims, votes, truths)
                lessons.append(Lesson(round.number, False, hand, polls))
        if view.polls and view.hand:
            polls = _polls(view, view.round, view.published, view.votes, {})
            lessons.append(Lesson(view.round, True, view.hand, polls))
        return Review(lessons)


def _polls(
    view: View,
    number: int,
    published: Sequence[Published],
    votes: dict[int, Verdict],
    truths: dict[int, bool | None],
) -> list[Poll]:
    claims, counts = {each.seat: each for each in published}, counts_in(view, number)
    return [
        Poll(claims[seat], counts[seat], odds.fit, odds.chance, votes.get(seat), truths.get(seat))
        for seat, odds in read(view, number).items()
    ]
