"""A finished game, four questions at a time."""

from dataclasses import dataclass
from itertools import accumulate
from math import ceil

from games.engine.phrases import Phrase, _
from games.rulesets.liars_clue.state import Answered
from games.rulesets.liars_clue.view import View
from games.rulesets.liars_clue.wording import wording
from games.rulesets.liars_clue.worlds import HIDDEN, Worlds
from games.tables.web_half import Frame, Replay

A_ROUND = 4


@dataclass(frozen=True)
class Exposed:
    asked: Answered
    words: Phrase
    was_honest: bool


def of(view: View) -> Replay:
    hands, questions = view.hands or (), view.questions
    rounds = range(1, max(ceil(len(questions) / A_ROUND), 1) + 1)
    exposed = [
        Exposed(
            each, wording(each.question), each.question.is_true_of(hands[each.seat]) == each.answer
        )
        for each in questions
    ]
    frames = [
        Frame(
            _("Round {number}", number=number),
            {
                "answers": exposed[(number - 1) * A_ROUND : number * A_ROUND],
                "guesses": [
                    guess
                    for guess in view.guesses or ()
                    if max(ceil(guess.after_questions / A_ROUND), 1) == number
                ],
            },
        )
        for number in rounds
    ]
    dealt = [Worlds.at_the_deal(seat, hand, view.revealed) for seat, hand in enumerate(hands)]
    left = [
        [len(then.hands(HIDDEN)) for then in accumulate(questions, Worlds.after, initial=worlds)]
        for worlds in dealt
    ]
    series = [
        [each[min(number * A_ROUND, len(questions))] for number in (0, *rounds)] for each in left
    ]
    return Replay(frames, _("Hidden hands that the answers left possible"), series)
