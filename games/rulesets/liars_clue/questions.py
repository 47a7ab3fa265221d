"""What can be asked about an opponent's two cards."""

from __future__ import annotations

from typing import Annotated, ClassVar

from pydantic import (
    AfterValidator,
    Discriminator,
    Field,
    Tag,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    field_validator,
)

from games.engine.values import Value
from games.rulesets.liars_clue.cards import ClueCard, Hand

MAX_PARTS = 40
MAX_DEPTH = 6


def _check_not_empty(items: tuple[object, ...]) -> tuple[object, ...]:
    if not items:
        raise ValueError("a list in a question cannot be empty")
    return items


Filled = AfterValidator(_check_not_empty)


class AnyOf(Value):
    """Holds at least one of these cards."""

    key: ClassVar[str] = "any"
    operands: ClassVar[tuple[()]] = ()
    cards: Annotated[tuple[ClueCard, ...], Filled] = Field(
        alias="any", json_schema_extra={"minItems": 1, "uniqueItems": True}
    )

    @field_validator("cards")
    @classmethod
    def _each_once(cls, cards: tuple[str, ...]) -> tuple[str, ...]:
        if len(set(cards)) < len(cards):
            raise ValueError("a list cannot name the same card twice")
        return cards

    def is_true_of(self, hand: Hand) -> bool:
        return hand[0] in self.cards or hand[1] in self.cards


class Not(Value):
    """The statement is false."""

    key: ClassVar[str] = "not"
    operand: Question = Field(alias="not")

    @property
    def operands(self) -> tuple[Question]:
        return (self.operand,)

    def is_true_of(self, hand: Hand) -> bool:
        return not self.operand.is_true_of(hand)


class And(Value):
    """All of the statements are true."""

    key: ClassVar[str] = "and"
    operands: Annotated[tuple[Question, ...], Filled] = Field(
        alias="and", json_schema_extra={"minItems": 1}
    )

    def is_true_of(self, hand: Hand) -> bool:
        return all(operand.is_true_of(hand) for operand in self.operands)


class Or(Value):
    """At least one of the statements is true."""

    key: ClassVar[str] = "or"
    operands: Annotated[tuple[Question, ...], Filled] = Field(
        alias="or", json_schema_extra={"minItems": 1}
    )

    def is_true_of(self, hand: Hand) -> bool:
        return any(operand.is_true_of(hand) for operand in self.operands)


class Xor(Value):
    """Exactly one of the two statements is true."""

    key: ClassVar[str] = "xor"
    operands: tuple[Question, ...] = Field(
        alias="xor", json_schema_extra={"minItems": 2, "maxItems": 2}
    )

    @field_validator("operands")
    @classmethod
    def _two(cls, operands: tuple[Question, ...]) -> tuple[Question, ...]:
        if len(operands) != 2:
            raise ValueError("xor joins exactly two questions")
        return operands

    def is_true_of(self, hand: Hand) -> bool:
        first, second = self.operands
        return first.is_true_of(hand) != second.is_true_of(hand)


def _get_only_key(data: object) -> str | None:
    if isinstance(data, dict):
        return next(iter(data)) if len(data) == 1 else None
    return getattr(data, "key", None)


Question = Annotated[
    Annotated[AnyOf, Tag(AnyOf.key)]
    | Annotated[Not, Tag(Not.key)]
    | Annotated[And, Tag(And.key)]
    | Annotated[Or, Tag(Or.key)]
    | Annotated[Xor, Tag(Xor.key)],
    Discriminator(
        _get_only_key,
        custom_error_type="question_key",
        custom_error_message="a question is an object with exactly one key: any, not, and, or, xor",
    ),
]


def measure_size(question: Question) -> int:
    return 1 + sum(measure_size(operand) for operand in question.operands)


def measure_depth(question: Question) -> int:
    return 1 + max((measure_depth(operand) for operand in question.operands), default=0)


def _check_askable(data: object, read: ValidatorFunctionWrapHandler) -> Question:
    try:
        question: Question = read(data)
    except ValidationError as error:
        # The path to a deep fault is long enough to crowd out the reason.
        fault = error.errors()[0]
        is_no_list = fault["type"] == "tuple_type"
        reason = f"{fault['loc'][-1]} takes a list" if is_no_list else fault["msg"]
        raise ValueError(reason.removeprefix("Value error, ")) from error
    if measure_size(question) > MAX_PARTS:
        raise ValueError(f"a question can have at most {MAX_PARTS} parts")
    if measure_depth(question) > MAX_DEPTH:
        raise ValueError(f"a question can be nested at most {MAX_DEPTH} deep")
    return question


AskableQuestion = Annotated[
    Question,
    WrapValidator(_check_askable),
    Field(description=f"At most {MAX_PARTS} objects, nested at most {MAX_DEPTH} deep."),
]
