"""A finished game, four questions at a time."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import ceil

from games.engine.phrases import Phrase, ngettext, phrase, who
from games.rulesets.liars_clue.ai.worlds import HIDDEN, Worlds
from games.rulesets.liars_clue.view import View
from games.rulesets.liars_clue.wording import word_answered
from games.tables.sight import VisibleTable
from games.tables.web_half import Frame, Passage, Replay

QUESTIONS_A_ROUND = 4

Left = Sequence[Sequence[int]]
"""By seat: how many hidden hands were possible at the deal, and after each answer."""


def build_replay(sight: VisibleTable) -> Replay:
    view: View = sight.view
    hands, questions = view.hands or (), view.questions
    dealt = [Worlds.at_the_deal(seat, hand, view.revealed) for seat, hand in enumerate(hands)]
    left = [
        [len(then.hands(HIDDEN)) for then in accumulate(questions, Worlds.after, initial=worlds)]
        for worlds in dealt
    ]
    # The sort is stable, so a guess follows the last question before it.
    moves = sorted(
        [*_tell_answers(sight, left), *_tell_guesses(sight, left)], key=lambda move: move[0]
    )
    rounds = range(1, _find_round(len(questions)) + 1)
    frames = [
        Frame(
            phrase("Round {number}", number=number),
            {},
            [passage for asked, passage in moves if _find_round(asked) == number],
        )
        for number in rounds
    ]
    ends = [min(number * QUESTIONS_A_ROUND, len(questions)) for number in (0, *rounds)]
    series = [[each[end] for end in ends] for each in left]
    return Replay(frames, phrase("Hidden hands that the answers left possible"), series)


def _tell_answers(sight: VisibleTable, left: Left) -> Iterator[tuple[int, Passage]]:
    """Each with the number of questions that had been answered once it was."""
    view: View = sight.view
    hands, marks = view.hands or (), _find_turning_points(view, left)
    times = [event.at for event in sight.events() if event.kind == "answer"]
    for number, (each, at) in enumerate(zip(view.questions, times, strict=True), start=1):
        said = phrase(
            "{asker} asked {answerer}: “{question}” The answer is {answer}.",
            asker=who(each.asker),
            answerer=who(each.seat),
            question=word_answered(each),
            answer=phrase("yes") if each.answer else phrase("no"),
        )
        was_honest = each.question.is_true_of(hands[each.seat]) == each.answer
        yield number, Passage(at, said, each.asker, (), was_honest, marks.get(number))


def _tell_guesses(sight: VisibleTable, left: Left) -> Iterator[tuple[int, Passage]]:
    view: View = sight.view
    times = [each.at for each in sight.events() if each.kind in ("right-guess", "wrong-guess")]
    for guess, at in zip(view.guesses or (), times, strict=True):
        if guess.right:
            said = phrase("{player} guessed right.", player=who(guess.seat))
        else:
            said = phrase("{player} guessed wrong, and was out.", player=who(guess.seat))
        said = ngettext(
            "{said} The answers had left them {count} possible hand.",
            "{said} The answers had left them {count} possible hands.",
            left[guess.seat][guess.after_questions],
            said=said,
        )
        mark = phrase("Got it!") if guess.right else phrase("A wrong guess")
        yield guess.after_questions, Passage(at, said, guess.seat, guess.cards, None, mark)


def _find_turning_points(view: View, left: Left) -> dict[int, Phrase]:
    """By the answer's number."""
    numbers, marks = range(1, len(view.questions) + 1), {}
    gains = [
        (left[each.asker][number - 1] / left[each.asker][number], -number)
        for number, each in zip(numbers, view.questions, strict=True)
    ]
    gain, negated = max(gains, default=(1, 0))
    if gain > 1:
        marks[-negated] = phrase("The question that told its asker most")
    knowing = ((number, seat) for number in numbers for seat in range(len(left)))
    if first := next((each for each in knowing if left[each[1]][each[0]] == 1), None):
        marks[first[0]] = phrase("From here on, {player} could have known", player=who(first[1]))
    return marks


def _find_round(questions: int) -> int:
    return max(ceil(questions / QUESTIONS_A_ROUND), 1)
