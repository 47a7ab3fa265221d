"""The single questions that players ask most, grouped for a question builder."""

from typing import NamedTuple

from games.engine.phrases import Phrase, _, shown
from games.rulesets.liars_clue.cards import FACES, NUMBERS
from games.rulesets.liars_clue.kinds import (
    BOUNDS,
    COLOURS,
    FACE_RANKS,
    SUITS,
    Kind,
    at_least,
    at_most,
)
from games.rulesets.liars_clue.questions import AnyOf


class CommonQuestion(NamedTuple):
    key: str
    """Unique, and fit for a form's value."""
    label: Phrase
    question: AnyOf


class Group(NamedTuple):
    title: Phrase
    questions: tuple[CommonQuestion, ...]


def _each_card(cards: tuple[str, ...]) -> tuple[CommonQuestion, ...]:
    return tuple(
        CommonQuestion(card, _("{card}", card=shown(card)), AnyOf(cards=(card,))) for card in cards
    )


def _each_kind(kinds: dict[str, Kind]) -> tuple[CommonQuestion, ...]:
    return tuple(
        CommonQuestion(key, kind.label, AnyOf(cards=kind.cards)) for key, kind in kinds.items()
    )


def _or_lower(rank: int) -> CommonQuestion:
    label = _("{rank} or lower", rank=rank)
    return CommonQuestion(f"{rank}-or-lower", label, AnyOf(cards=at_most(rank)))


def _or_higher(rank: int) -> CommonQuestion:
    label = _("{rank} or higher", rank=rank)
    return CommonQuestion(f"{rank}-or-higher", label, AnyOf(cards=at_least(rank)))


GROUPS = (
    Group(_("Number card"), _each_card(NUMBERS)),
    Group(_("Face card"), _each_card(FACES)),
    Group(_("Suit"), _each_kind(SUITS)),
    Group(_("Colour"), _each_kind(COLOURS)),
    Group(_("Face rank"), _each_kind(FACE_RANKS)),
    Group(_("Low or high"), (*map(_or_lower, BOUNDS), *map(_or_higher, BOUNDS))),
)
COMMON_QUESTIONS = {common.key: common for group in GROUPS for common in group.questions}
