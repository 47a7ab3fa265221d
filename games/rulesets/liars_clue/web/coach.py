"""The coach's review, laid out for its page."""

from dataclasses import dataclass, replace
from statistics import mean

from django.core.paginator import Paginator
from django.http import QueryDict

from games.engine.phrases import Part, Phrase
from games.rulesets.liars_clue.ai.coach import Advice, Moment, Review
from games.rulesets.liars_clue.ai.worlds import HIDDEN, Worlds
from games.rulesets.liars_clue.cards import Hand
from games.rulesets.liars_clue.chart import Chart, Mark, Row
from games.rulesets.liars_clue.questions import AnyOf
from games.rulesets.liars_clue.truth import find_side
from games.rulesets.liars_clue.view import View
from games.rulesets.liars_clue.web.chart import Square, build_halves
from games.rulesets.liars_clue.wording import word_answered, word_question

MAX_HANDS_LISTED = 6


@dataclass(frozen=True)
class Advised:
    seat: int
    words: Phrase
    is_lie_test: bool
    """It names only cards that the player can see. The page says why, or it would look wrong."""
    if_yes: int
    if_no: int
    """The deals that each answer would leave."""


@dataclass(frozen=True)
class Told:
    moment: Moment
    words: Phrase | None
    ruled_out: int
    """In percent of the deals that were left."""
    hidden: list[tuple[Hand, int]]
    """The hidden hands left, each with its percentage, likeliest first."""
    best: Advised | None

    @property
    def link(self) -> str:
        return f"?step={self.moment.number + 1}#moment"


@dataclass(frozen=True)
class DeducedHalf:
    title: Phrase
    cards: tuple[str, ...]
    rows: list[tuple[Part, list[Square]]]


def build_context(view: View, review: Review, query: QueryDict) -> dict[str, object]:
    told = [_build_told(view, moment) for moment in review.moments]
    known = review.first_known and told[review.first_known.number]
    opening = known if known and view.phase is None else told[-1]
    step = Paginator(told, 1).get_page(query.get("step", opening.moment.number + 1))
    worths = [moment.lesson.worth for moment in review.moments if moment.lesson]
    return {
        "answers": told[1:],
        "latest": told[-1],
        "known": known,
        "lessons": [each for each in told if each.best],
        "worth": round(mean(worths)) if worths else None,
        "advice": review.advice and _build_advised(view, review.advice),
        "guess_chance": review.guess and _to_percent(review.guess.chance),
        "step": step,
        "shown": step[0],
        "few": MAX_HANDS_LISTED,
        "chart": deduce_chart(view, step[0].moment),
    }


def deduce_chart(view: View, moment: Moment) -> list[DeducedHalf]:
    def deduced(square: Square) -> Square:
        if square.is_seen:
            return square
        was, chance = (_get_chance(each, square.row, square.card) for each in sides)
        mark: Mark = "yes" if chance == 1 else "maybe" if chance else "no"
        is_new = mark != "maybe" and was != chance
        return replace(square, mark=mark, percent=_to_percent(chance), is_new=is_new)

    sides = (moment.before, moment.after)
    return [
        DeducedHalf(
            half.title, half.cards, [(label, [*map(deduced, row)]) for label, row in half.rows]
        )
        for half in build_halves(view, Chart())
    ]


def _get_chance(worlds: Worlds, row: Row, card: str) -> float:
    hands = worlds.hands(HIDDEN if row == "hidden" else int(row))
    return sum(count for hand, count in hands.items() if card in hand) / worlds.size


def _to_percent(chance: float) -> int:
    """Gives 0 or 100 only for a certainty."""
    percent = round(100 * chance)
    return min(max(percent, 1), 99) if 0 < chance < 1 else percent


def _build_told(view: View, moment: Moment) -> Told:
    left = moment.after.size
    hidden = sorted(moment.after.hands(HIDDEN).items(), key=lambda each: -each[1])
    return Told(
        moment,
        word_answered(moment.entry) if moment.entry else None,
        _to_percent(1 - left / moment.before.size),
        [(hand, _to_percent(count / left)) for hand, count in hidden],
        _build_advised(view, moment.lesson.best) if moment.lesson else None,
    )


def _build_advised(view: View, advice: Advice) -> Advised:
    seat, question = advice.ask.seat, advice.ask.question
    seen = {*view.revealed, *(view.hand or ())}
    is_lie_test = isinstance(question, AnyOf) and seen.issuperset(question.cards)
    words = word_question(question, find_side(seat, seen_from=view.seat or 0))
    return Advised(seat, words, is_lie_test, advice.if_yes.size, advice.if_no.size)
