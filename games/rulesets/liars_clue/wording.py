"""Any question, read back in plain English."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from games.engine.phrases import Grid, Phrase, listed, phrase, shown
from games.rulesets.liars_clue.cards import (
    BOUNDS,
    CARDS,
    FACES,
    KINDS,
    NUMBERS,
    list_at_least,
    list_at_most,
    list_numbers_between,
)
from games.rulesets.liars_clue.common_questions import COMMON_QUESTIONS
from games.rulesets.liars_clue.hand_sets import select_true
from games.rulesets.liars_clue.questions import And, AnyOf, Not, Or, Question, Xor
from games.rulesets.liars_clue.shortest import word_hands
from games.rulesets.liars_clue.state import Answered
from games.rulesets.liars_clue.truth import LYING_HOLDING, Side, find_side

MAX_CAPTION = 70
"""Of a sentence that is shown beside its grid, in characters."""
MAX_CARDS_IN_BRIEF = 2
LABELS = {frozenset(each.question.cards): each.label for each in COMMON_QUESTIONS.values()}


class Reading(NamedTuple):
    question: Phrase
    statement: Phrase
    denial: Phrase


def word_answered(entry: Answered) -> Phrase:
    return word_question(entry.question, find_side(entry.seat, seen_from=entry.asker))


@lru_cache(maxsize=4096)
def word_question(question: Question, side: Side) -> Phrase:
    """`side` is where the answerer sits, seen from the asker."""
    match question:
        case AnyOf() if _is_about_lying(question, side):
            return phrase("Would you lie to me? ({question})", question=spell_out(question))
        case AnyOf() | Not(operand=AnyOf()):
            return spell_out(question)
        case Xor(operands=(one, other)) if _is_about_lying(one, side):
            return _word_saying_yes(other, side)
        case Xor(operands=(one, other)) if _is_about_lying(other, side):
            return _word_saying_yes(one, side)
        case And(operands=(only,)) | Or(operands=(only,)):
            return word_question(only, side)
    hands = select_true(question)
    words = _word_joined_to_lying(question, side) or word_hands(hands)
    caption = phrase("Is your hand one of these?") if len(str(words)) > MAX_CAPTION else None
    grid = Grid(rows=NUMBERS, columns=FACES, marked=hands, words=words, caption=caption)
    return phrase("{grid}", grid=grid)


def word_briefly(question: Question, side: Side) -> Phrase:
    """For the little room at a seat."""
    match question:
        case AnyOf() if _is_about_lying(question, side):
            return phrase("Lie to me?")
        case AnyOf(cards=cards) if frozenset(cards) in LABELS:
            return phrase("{label}?", label=LABELS[frozenset(cards)])
        case AnyOf(cards=cards) if len(cards) <= MAX_CARDS_IN_BRIEF:
            return phrase("{label}?", label=listed(map(shown, cards), "or"))
        case Xor(operands=(one, other)) if _is_about_lying(one, side):
            return phrase("Say yes to: {question}", question=word_briefly(other, side))
    hands = select_true(question)
    caption = phrase("One of these?")
    grid = Grid(rows=NUMBERS, columns=FACES, marked=hands, words=word_hands(hands), caption=caption)
    return phrase("{grid}", grid=grid)


def spell_out(question: Question) -> Phrase:
    """Part by part, with brackets to show how they are grouped."""
    return _read(question).question


def _is_about_lying(question: Question, side: Side) -> bool:
    return isinstance(question, AnyOf) and {*question.cards} == {*LYING_HOLDING[side]}


def _word_saying_yes(question: Question, side: Side) -> Phrase:
    words = word_question(question, side)
    return phrase("Would you say yes if I asked ‘{question}’", question=words)


def _word_joined_to_lying(question: Question, side: Side) -> Phrase | None:
    """For "Would you lie to me?" joined to one list of cards."""
    match question.operands:
        case (one, AnyOf() | Not(operand=AnyOf()) as other) if _is_about_lying(one, side):
            statement = _read(other).statement
            if isinstance(question, And):
                return phrase("Would you lie to me, and is it true that {that}?", that=statement)
            return phrase("Would you lie to me, or is it true that {that}?", that=statement)
    return None


def _read(question: Question) -> Reading:
    match question:
        case AnyOf():
            return NAMED.get(frozenset(question.cards)) or _read_holding_any(question.cards)
        case Not():
            inner = _read(question.operand)
            asked = phrase("Is it true that {statement}?", statement=inner.denial)
            return Reading(asked, inner.denial, inner.statement)
        case And(operands=(only,)) | Or(operands=(only,)):
            return _read(only)
    return _join(question)


def _join(question: And | Or | Xor) -> Reading:
    these = _join_statements([_read(operand).statement for operand in question.operands])
    match question:
        case And(operands=operands) if len(operands) == 2:
            asked = phrase("Are both of these true: {these}?", these=these)
            stated = phrase("(both of these are true: {these})", these=these)
        case And():
            asked = phrase("Are all of these true: {these}?", these=these)
            stated = phrase("(all of these are true: {these})", these=these)
        case Or():
            asked = phrase("Is at least one of these true: {these}?", these=these)
            stated = phrase("(at least one of these is true: {these})", these=these)
        case Xor():
            asked = phrase("Is exactly one of these true: {these}?", these=these)
            stated = phrase("(exactly one of these is true: {these})", these=these)
    return Reading(asked, stated, phrase("it is not the case that {statement}", statement=stated))


def _join_statements(statements: Sequence[Phrase]) -> Phrase:
    """Joins by halves, so that a long list stays shallow enough to store."""
    if len(statements) == 1:
        return statements[0]
    half = len(statements) // 2
    first, last = _join_statements(statements[:half]), _join_statements(statements[half:])
    return phrase("{first}; {last}", first=first, last=last)


def _read_holding_any(cards: Sequence[str]) -> Reading:
    these = listed(shown(card) for card in CARDS if card in cards)
    return Reading(
        phrase("Do you hold at least one of {cards}?", cards=these),
        phrase("you hold at least one of {cards}", cards=these),
        phrase("you hold none of {cards}", cards=these),
    )


def _read_holding(noun: Phrase) -> Reading:
    return Reading(
        phrase("Do you hold {card}?", card=noun),
        phrase("you hold {card}", card=noun),
        phrase("you do not hold {card}", card=noun),
    )


def _read_number_card(within: Phrase, outside: Phrase) -> Reading:
    return Reading(
        phrase("Is your number card {range}?", range=within),
        phrase("your number card is {range}", range=within),
        phrase("your number card is {range}", range=outside),
    )


def _list_named() -> Iterator[tuple[Sequence[str], Reading]]:
    for card in CARDS:
        yield (card,), _read_holding(phrase("the {card}", card=shown(card)))
    for kind in KINDS.values():
        yield kind.cards, _read_holding(kind.noun)
    for bound in BOUNDS:
        low, high = phrase("{rank} or lower", rank=bound), phrase("{rank} or higher", rank=bound)
        yield list_at_most(bound), _read_number_card(low, phrase("higher than {rank}", rank=bound))
        yield list_at_least(bound), _read_number_card(high, phrase("lower than {rank}", rank=bound))
    for lowest, highest in combinations(BOUNDS, 2):
        within = phrase("in the range {lowest} to {highest}", lowest=lowest, highest=highest)
        outside = phrase("outside the range {lowest} to {highest}", lowest=lowest, highest=highest)
        yield list_numbers_between(lowest, highest), _read_number_card(within, outside)


NAMED = {frozenset(cards): reading for cards, reading in _list_named()}
