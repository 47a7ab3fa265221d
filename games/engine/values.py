"""Immutable typed values with a JSON form."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field

Json = dict[str, Any]

# Strict, so that a move cannot name seat 1 as `true` or "1".
Seat = Annotated[int, Field(strict=True, ge=0)]


class Value(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", validate_by_name=True, serialize_by_alias=True
    )

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        return self.model_copy(update=changes)

    def as_json(self) -> Json:
        return self.model_dump(mode="json")
