"""The single questions that players ask most, grouped for a question builder."""

from typing import NamedTuple

from games.engine.phrases import Phrase, phrase, shown
from games.rulesets.liars_clue.cards import (
    BOUNDS,
    COLOURS,
    FACE_RANKS,
    FACES,
    NUMBERS,
    SUITS,
    Kind,
    list_at_least,
    list_at_most,
)
from games.rulesets.liars_clue.questions import AnyOf


class CommonQuestion(NamedTuple):
    key: str
    """Unique, and fit for a form's value."""
    label: Phrase
    question: AnyOf


class Group(NamedTuple):
    key: str
    questions: tuple[CommonQuestion, ...]


def _ask_each_card(cards: tuple[str, ...]) -> tuple[CommonQuestion, ...]:
    return tuple(
        CommonQuestion(card, phrase("{card}", card=shown(card)), AnyOf(cards=(card,)))
        for card in cards
    )


def _ask_each_kind(kinds: dict[str, Kind]) -> tuple[CommonQuestion, ...]:
    return tuple(
        CommonQuestion(key, kind.label, AnyOf(cards=kind.cards)) for key, kind in kinds.items()
    )


def _ask_or_lower(rank: int) -> CommonQuestion:
    label = phrase("{rank} or lower", rank=rank)
    return CommonQuestion(f"{rank}-or-lower", label, AnyOf(cards=list_at_most(rank)))


def _ask_or_higher(rank: int) -> CommonQuestion:
    label = phrase("{rank} or higher", rank=rank)
    return CommonQuestion(f"{rank}-or-higher", label, AnyOf(cards=list_at_least(rank)))


GROUPS = (
    Group("number", _ask_each_card(NUMBERS)),
    Group("face", _ask_each_card(FACES)),
    Group("suit", _ask_each_kind(SUITS)),
    Group("colour", _ask_each_kind(COLOURS)),
    Group("rank", _ask_each_kind(FACE_RANKS)),
    Group("bound", (*map(_ask_or_lower, BOUNDS), *map(_ask_or_higher, BOUNDS))),
)
COMMON_QUESTIONS = {common.key: common for group in GROUPS for common in group.questions}
