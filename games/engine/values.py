"""Immutable typed values with a JSON form."""

from enum import Enum, auto
from typing import Annotated, Any, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, GetJsonSchemaHandler

Json = dict[str, Any]
T = TypeVar("T")


class Meaning(Enum):
    """What a field stands for, so that the plain pages can show it as that."""

    SEAT = auto()
    CARD = auto()
    BY_SEAT = auto()
    ON_FELT = auto()

    def __get_pydantic_json_schema__(self, core: Any, handler: GetJsonSchemaHandler) -> Json:
        return handler(core) | ({"x-seat": True} if self is Meaning.SEAT else {})


# Strict, so that a move cannot name seat 1 as `true` or "1".
Seat = Annotated[int, Field(strict=True, ge=0), Meaning.SEAT]
BySeat = Annotated[tuple[T, ...], Meaning.BY_SEAT]
OnFelt = Annotated[T, Meaning.ON_FELT]


# In one of `legal_moves`, it stands for any words. The rules must take it as they would those.
FREE_TEXT = "…"


class Value(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", validate_by_name=True, serialize_by_alias=True
    )

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed. For speed, it is not validated."""
        return self.model_copy(update=changes)

    def as_json(self) -> Json:
        # A warning would print the value, which may be a hand.
        return self.model_dump(mode="json", warnings=False)
