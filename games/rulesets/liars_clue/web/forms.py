"""The question builder and the "Got it!" form, and the moves that they send."""

from collections import defaultdict
from dataclasses import dataclass

from django.http import QueryDict

from games.engine.phrases import Phrase, phrase
from games.engine.ruleset import IllegalMove
from games.engine.values import Json
from games.rulesets.liars_clue.cards import CARDS, FACES, HANDS, NUMBERS
from games.rulesets.liars_clue.common_questions import COMMON_QUESTIONS, GROUPS, Group
from games.rulesets.liars_clue.moves import Ask

SHAPES = {"common": phrase("Common"), "lists": phrase("Combine"), "hands": phrase("Any hands")}
JOINTS = {
    "": phrase("That is all"),
    "and": phrase("And"),
    "or": phrase("Or"),
    "xor": phrase("Exactly one of two"),
}


@dataclass(frozen=True)
class CardList:
    name: str
    cards: list[str]
    is_denied: bool


@dataclass(frozen=True)
class Builder:
    shapes: dict[str, Phrase]
    shape: str
    groups: tuple[Group, ...]
    first: CardList
    joints: dict[str, Phrase]
    joint: str
    second: CardList
    hands: list[str]


def build_question_form(typed: QueryDict) -> Builder:
    return Builder(
        SHAPES,
        typed.get("shape", "common"),
        GROUPS,
        _read_card_list(typed, "first"),
        JOINTS,
        typed.get("joint", ""),
        _read_card_list(typed, "second"),
        typed.getlist("hand"),
    )


def read_ask(form: QueryDict) -> Ask:
    if not form.get("seat"):
        raise IllegalMove(phrase("Choose whom to ask."))
    readers = {"common": _read_common, "lists": _read_lists, "hands": _read_hands}
    read = readers[form.get("shape", "common")]
    seat = int(form.get("seat", ""))
    return Ask.model_validate({"type": "ask", "seat": seat, "question": read(form)})


def _read_common(form: QueryDict) -> Json:
    if not form.get("common"):
        raise IllegalMove(phrase("Choose a question."))
    return COMMON_QUESTIONS[form.get("common", "")].question.as_json()


def _read_lists(form: QueryDict) -> Json:
    first = _build_statement(_read_card_list(form, "first"))
    if joint := form.get("joint"):
        return {joint: [first, _build_statement(_read_card_list(form, "second"))]}
    return first


def _read_card_list(form: QueryDict, name: str) -> CardList:
    cards = [card for card in CARDS if card in form.getlist(name)]
    return CardList(name, cards, form.get(f"{name}-holds") == "none")


def _build_statement(chosen: CardList) -> Json:
    if not chosen.cards:
        raise IllegalMove(phrase("Choose at least one card in each list."))
    holds = {"any": chosen.cards}
    return {"not": holds} if chosen.is_denied else holds


def _read_hands(form: QueryDict) -> Json:
    """Number cards that go with the same face cards share a clause, which keeps it readable."""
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
