"""The question builder and the "Got it!" form, and the moves that they send."""

from collections import defaultdict
from dataclasses import dataclass
from typing import ClassVar

from django.http import QueryDict

from games.engine.phrases import Phrase, phrase
from games.engine.ruleset import IllegalMove
from games.engine.values import Json
from games.rulesets.liars_clue.cards import CARDS, FACES, HANDS, NUMBERS
from games.rulesets.liars_clue.common_questions import COMMON_QUESTIONS, GROUPS, Group
from games.rulesets.liars_clue.moves import Ask
from games.rulesets.liars_clue.truth import Side, ask_if_lying, ask_if_saying_yes, find_side

SHAPES = {"common": phrase("Common"), "lists": phrase("Combine"), "hands": phrase("Grid")}
JOINTS = {
    "": phrase("That is all"),
    "and": phrase("And"),
    "or": phrase("Or"),
    "xor": phrase("Exactly one of two"),
}
LIE = "lie"
"""The value of "Would you lie to me?", among the common questions and in place of a first list."""


@dataclass(frozen=True)
class CardList:
    name: str
    cards: list[str]
    holds: str


@dataclass(frozen=True)
class Builder:
    """The choices made so far. Its `repr` keys the cached fragment that shows them."""

    shapes: ClassVar[dict[str, Phrase]] = SHAPES
    groups: ClassVar[tuple[Group, ...]] = GROUPS
    joints: ClassVar[dict[str, Phrase]] = JOINTS

    shape: str
    common: str
    first: CardList
    joint: str
    second: CardList
    hands: list[str]
    is_indirect: bool


def build_question_form(typed: QueryDict) -> Builder:
    return Builder(
        typed.get("shape", "common"),
        typed.get("common", ""),
        _read_card_list(typed, "first"),
        typed.get("joint", ""),
        _read_card_list(typed, "second"),
        typed.getlist("hand"),
        "indirect" in typed,
    )


def read_ask(form: QueryDict, asker: int) -> Ask:
    if not form.get("seat"):
        raise IllegalMove(phrase("Choose whom to ask: tap their seat."))
    seat = int(form.get("seat", ""))
    if seat == asker:
        raise IllegalMove(phrase("Put your question to an opponent, not to yourself."))
    side, shape = find_side(seat, seen_from=asker), form.get("shape", "common")
    readers = {"common": _read_common, "lists": _read_lists}
    question = _read_hands(form) if shape == "hands" else readers[shape](form, side)
    ask = Ask.model_validate({"type": "ask", "seat": seat, "question": question})
    return ask.but(question=ask_if_saying_yes(ask.question, side)) if "indirect" in form else ask


def _read_common(form: QueryDict, side: Side) -> Json:
    if not form.get("common"):
        raise IllegalMove(phrase("Choose a question."))
    if form["common"] == LIE:
        return ask_if_lying(side).as_json()
    return COMMON_QUESTIONS[form.get("common", "")].question.as_json()


def _read_lists(form: QueryDict, side: Side) -> Json:
    first = _build_statement(_read_card_list(form, "first"), side)
    if joint := form.get("joint"):
        return {joint: [first, _build_statement(_read_card_list(form, "second"), side)]}
    return first


def _read_card_list(form: QueryDict, name: str) -> CardList:
    cards = [card for card in CARDS if card in form.getlist(name)]
    return CardList(name, cards, form.get(f"{name}-holds", "some"))


def _build_statement(chosen: CardList, side: Side) -> Json:
    if chosen.holds == LIE:
        return ask_if_lying(side).as_json()
    if not chosen.cards:
        raise IllegalMove(phrase("Choose at least one card in each list."))
    holds = {"any": chosen.cards}
    return {"not": holds} if chosen.holds == "none" else holds


def _read_hands(form: QueryDict) -> Json:
    """Number cards that go with the same face cards share a clause, so any grid is legal."""
    faces_with: dict[str, list[str]] = defaultdict(list)
    for number, face in HANDS:
        if f"{number}-{face}" in form.getlist("hand"):
            faces_with[number].append(face)
    if not faces_with:
        raise IllegalMove(phrase("Mark at least one hand."))
    numbers_with: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for number, faces in faces_with.items():
        numbers_with[tuple(faces)].append(number)
    clauses = [
        {"and": [{"any": numbers}, {"any": [*faces]}]} for faces, numbers in numbers_with.items()
    ]
    return clauses[0] if len(clauses) == 1 else {"or": clauses}


def read_guess(form: QueryDict) -> list[str] | None:
    """None withdraws a sealed guess."""
    if "withdraw" in form:
        return None
    number, face = form.get("number", ""), form.get("face", "")
    if number not in NUMBERS or face not in FACES:
        raise IllegalMove(phrase("Choose one number card and one face card."))
    return [number, face]
