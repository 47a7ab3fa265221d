"""A finished game, four questions at a time."""

from dataclasses import dataclass
from itertools import accumulate
from math import ceil

from games.engine.phrases import Phrase, phrase
from games.rulesets.liars_clue.ai.worlds import HIDDEN, Worlds
from games.rulesets.liars_clue.state import Answered, Judged
from games.rulesets.liars_clue.view import View
from games.rulesets.liars_clue.wording import word_answered
from games.tables.web_half import Frame, Replay

QUESTIONS_A_ROUND = 4


@dataclass(frozen=True)
class Exposed:
    asked: Answered
    words: Phrase
    was_honest: bool


def build_replay(view: View) -> Replay:
    hands, questions = view.hands or (), view.questions
    rounds = range(1, _find_round(len(questions)) + 1)
    moves = _list_moves(view)
    frames = [
        Frame(
            phrase("Round {number}", number=number),
            {"moves": [move for asked, move in moves if _find_round(asked) == number]},
        )
        for number in rounds
    ]
    dealt = [Worlds.at_the_deal(seat, hand, view.revealed) for seat, hand in enumerate(hands)]
    left = [
        [len(then.hands(HIDDEN)) for then in accumulate(questions, Worlds.after, initial=worlds)]
        for worlds in dealt
    ]
    ends = [min(number * QUESTIONS_A_ROUND, len(questions)) for number in (0, *rounds)]
    series = [[each[end] for end in ends] for each in left]
    return Replay(frames, phrase("Hidden hands that the answers left possible"), series)


def _list_moves(view: View) -> list[tuple[int, Exposed | Judged]]:
    """In the order of play, each with the number of questions answered once it was made."""
    hands = view.hands or ()
    moves: list[tuple[int, Exposed | Judged]] = []
    for number, each in enumerate(view.questions, start=1):
        was_honest = each.question.is_true_of(hands[each.seat]) == each.answer
        moves.append((number, Exposed(each, word_answered(each), was_honest)))
    moves += [(guess.after_questions, guess) for guess in view.guesses or ()]
    # The sort is stable, so a guess follows the last question before it.
    return sorted(moves, key=lambda move: move[0])


def _find_round(questions: int) -> int:
    return max(ceil(questions / QUESTIONS_A_ROUND), 1)
