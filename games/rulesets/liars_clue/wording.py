"""Any question, read back in plain English. Brackets show how its parts are grouped."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from games.engine.phrases import Phrase, _, listed, shown
from games.rulesets.liars_clue.cards import CARDS
from games.rulesets.liars_clue.kinds import BOUNDS, KINDS, at_least, at_most, numbers_between
from games.rulesets.liars_clue.questions import And, AnyOf, Not, Or, Question, Xor


class Reading(NamedTuple):
    question: Phrase
    statement: Phrase
    denial: Phrase


def wording(question: Question) -> Phrase:
    return _read(question).question


def _read(question: Question) -> Reading:
    match question:
        case AnyOf():
            return NAMED.get(frozenset(question.cards)) or _holding_any(question.cards)
        case Not():
            inner = _read(question.operand)
            asked = _("Is it true that {statement}?", statement=inner.denial)
            return Reading(asked, inner.denial, inner.statement)
        case And(operands=(only,)) | Or(operands=(only,)):
            return _read(only)
    return _joined(question)


def _joined(question: And | Or | Xor) -> Reading:
    these = _in_a_row([_read(operand).statement for operand in question.operands])
    match question:
        case And(operands=operands) if len(operands) == 2:
            asked = _("Are both of these true: {these}?", these=these)
            stated = _("(both of these are true: {these})", these=these)
        case And():
            asked = _("Are all of these true: {these}?", these=these)
            stated = _("(all of these are true: {these})", these=these)
        case Or():
            asked = _("Is at least one of these true: {these}?", these=these)
            stated = _("(at least one of these is true: {these})", these=these)
        case Xor():
            asked = _("Is exactly one of these true: {these}?", these=these)
            stated = _("(exactly one of these is true: {these})", these=these)
    return Reading(asked, stated, _("it is not the case that {statement}", statement=stated))


def _in_a_row(statements: Sequence[Phrase]) -> Phrase:
    """Joins by halves, so that a long list stays shallow enough to store."""
    if len(statements) == 1:
        return statements[0]
    half = len(statements) // 2
    first, last = _in_a_row(statements[:half]), _in_a_row(statements[half:])
    return _("{first}; {last}", first=first, last=last)


def _holding_any(cards: Sequence[str]) -> Reading:
    these = listed(shown(card) for card in CARDS if card in cards)
    return Reading(
        _("Do you hold at least one of {cards}?", cards=these),
        _("you hold at least one of {cards}", cards=these),
        _("you hold none of {cards}", cards=these),
    )


def _holding(noun: Phrase) -> Reading:
    return Reading(
        _("Do you hold {card}?", card=noun),
        _("you hold {card}", card=noun),
        _("you do not hold {card}", card=noun),
    )


def _number_card(within: Phrase, outside: Phrase) -> Reading:
    return Reading(
        _("Is your number card {range}?", range=within),
        _("your number card is {range}", range=within),
        _("your number card is {range}", range=outside),
    )


def _named() -> Iterator[tuple[Sequence[str], Reading]]:
    for card in CARDS:
        yield (card,), _holding(_("the {card}", card=shown(card)))
    for kind in KINDS.values():
        yield kind.cards, _holding(kind.noun)
    for bound in BOUNDS:
        low, high = _("{rank} or lower", rank=bound), _("{rank} or higher", rank=bound)
        yield at_most(bound), _number_card(low, _("higher than {rank}", rank=bound))
        yield at_least(bound), _number_card(high, _("lower than {rank}", rank=bound))
    for lowest, highest in combinations(BOUNDS, 2):
        within = _("in the range {lowest} to {highest}", lowest=lowest, highest=highest)
        outside = _("outside the range {lowest} to {highest}", lowest=lowest, highest=highest)
        yield numbers_between(lowest, highest), _number_card(within, outside)


NAMED = {frozenset(cards): reading for cards, reading in _named()}
