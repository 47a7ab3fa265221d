"""A finished game, four questions at a time."""

from dataclasses import dataclass
from math import ceil

from games.engine.phrases import Phrase, _
from games.rulesets.liars_clue.deduction import hidden_hands_left
from games.rulesets.liars_clue.state import Answered
from games.rulesets.liars_clue.view import View
from games.rulesets.liars_clue.wording import wording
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
    left = [
        [*hidden_hands_left(seat, hand, view.revealed, questions)]
        for seat, hand in enumerate(hands)
    ]
    series = [
        [each[min(number * A_ROUND, len(questions))] for number in (0, *rounds)] for each in left
    ]
    return Replay(frames, _("Hidden hands that the answers left possible"), series)
