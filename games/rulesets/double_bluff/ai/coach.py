"""The coach's odds on each claim that a player had to call, and guidance for a newcomer."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from games.engine.coach import Coach
from games.engine.phrases import Phrase, phrase
from games.rulesets.double_bluff.ai.knowledge import get_counts
from games.rulesets.double_bluff.ai.reading import assess_claims
from games.rulesets.double_bluff.claims import Published
from games.rulesets.double_bluff.hands import Cards
from games.rulesets.double_bluff.moves import Verdict
from games.rulesets.double_bluff.rounds import LAST_ROUND
from games.rulesets.double_bluff.view import View

TOSS_UP = 0.05
"""Within this of an even chance, the coach advises neither call."""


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
    """Its figures leave out the polls that are still open."""

    lessons: Sequence[Lesson]

    @property
    def settled(self) -> list[Poll]:
        return [poll for lesson in self.lessons if not lesson.is_open for poll in lesson.polls]

    @property
    def right(self) -> int:
        return sum(poll.is_right for poll in self.settled)

    @property
    def right_by_the_odds(self) -> int:
        """How many calls the advice would have won. A toss-up counts as the player's own call."""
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
                polls = _list_polls(view, round.number, round.claims, votes, truths)
                lessons.append(Lesson(round.number, False, hand, polls))
        if view.polls and view.hand:
            polls = _list_polls(view, view.round, view.published, view.votes, {})
            lessons.append(Lesson(view.round, True, view.hand, polls))
        return Review(lessons)


def _list_polls(
    view: View,
    number: int,
    published: Sequence[Published],
    votes: dict[int, Verdict],
    truths: dict[int, bool | None],
) -> list[Poll]:
    claims, counts = {each.seat: each for each in published}, get_counts(view, number)
    return [
        Poll(claims[seat], counts[seat], odds.fit, odds.chance, votes.get(seat), truths.get(seat))
        for seat, odds in assess_claims(view, number).items()
    ]


def give_guidance(view: View) -> Phrase | None:
    if view.phase is None or view.seat is None:
        return None
    if view.seat in view.out:
        return phrase(
            "Your count fell below two, so you are out. The coach can show where it went."
        )
    guides = {"claim": _guide_claim, "bluff": _guide_calls, "exchange": _guide_exchange}
    return guides[view.phase](view)


def _guide_claim(view: View) -> Phrase:
    if view.claim and view.claim_is_true:
        return phrase("Your claim is true, so whoever calls it a lie owes you a card. Press Ready.")
    if view.claim:
        return phrase("Your claim is a lie, so whoever believes it owes you a card. Press Ready.")
    if view.round == 1:
        return phrase(
            "Pick a card and say where it ranks in your hand, truly or not. "
            "Everyone who calls it wrongly owes you a card."
        )
    if view.round == LAST_ROUND:
        return phrase("Make your last claim. Whoever has the most cards after these calls wins.")
    return phrase(
        "Make a new claim, with an eye on the last reveal. "
        "Lie to a table that believes, and tell an unlikely truth to one that doubts."
    )


def _guide_calls(view: View) -> Phrase:
    if not view.polls:
        return phrase("Nobody else made a claim, so you have nothing to call. Press Ready.")
    if len(view.votes) == len(view.polls):
        return phrase("Your calls are in. Press Ready to see who lied.")
    if not view.claim:
        return phrase(
            "You made no claim, so each claim costs you a card. "
            "Call it rightly, and you choose which."
        )
    if view.round == 1:
        return phrase(
            "Call each claim truth or lie: a wrong call costs a card, and so does none. "
            "Ask yourself where that card would usually rank in a hand of that size."
        )
    return phrase(
        "Call each claim. Think of who has lied before, "
        "and of the cards that you hold, have seen or gave away."
    )


def _guide_exchange(view: View) -> Phrase:
    if len(view.picks) < min(len(view.choose), len(view.hand or ())):
        return phrase(
            "Pick a card for each player you owe. "
            "Remember what you give: it will help you to judge their next claim."
        )
    if view.choose:
        return phrase("Your cards are picked. Press Ready, and they change hands.")
    if view.owes:
        return phrase("Chance picks the cards that you owe this time. Press Ready.")
    if view.due:
        return phrase("You owe nothing. Press Ready to collect the cards that you are due.")
    return phrase("You owe nothing, and are due nothing. Press Ready.")
