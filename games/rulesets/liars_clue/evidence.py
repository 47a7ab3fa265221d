"""Evidence of collusion: right guesses that the guesser could not yet have known."""

from collections.abc import Iterator

from games.engine.evidence import Count, Evidence, Observation
from games.engine.phrases import Part, Phrase, phrase
from games.rulesets.liars_clue.ai.worlds import HIDDEN, Worlds
from games.rulesets.liars_clue.cards import SEATS
from games.rulesets.liars_clue.hand_sets import recall_answers
from games.rulesets.liars_clue.state import State

INSIGHT = 1.25
"""A good player also reads what others choose to ask, so the odds of a guess are raised by this."""


class GuessEvidence(Evidence[State]):
    def observe(self, state: State) -> Iterator[Observation]:
        """Each guess that was a gamble, beside each player who could have passed on their hand."""
        deal = state.deal
        for guess in state.guesses:
            heard = recall_answers(state.questions[: guess.after_questions])
            worlds = Worlds.at_the_deal(guess.seat, deal.hands[guess.seat], deal.revealed)
            worlds = worlds.hearing(heard)
            fitting = worlds.hands(HIDDEN).get(guess.cards, 0)
            if 0 < fitting < worlds.size:
                chance = INSIGHT * fitting / (INSIGHT * fitting + worlds.size - fitting)
                for other in SEATS:
                    if other != guess.seat:
                        yield Observation(guess.seat, other, guess.right, chance)

    def describe(self, player: Part, other: Part, count: Count) -> Phrase:
        return phrase(
            "At tables with {other}, {player} was right in {times} of {guesses} guesses made "
            "before they could have known, where luck would give about {expected}.",
            player=player,
            other=other,
            times=count.times,
            guesses=count.occasions,
            expected=f"{count.expected:.1f}",
        )
