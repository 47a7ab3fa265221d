"""The limit on every text and list that a host or a player can send."""

import re
from collections.abc import Hashable, Iterable
from typing import Annotated, TypeVar

from pydantic import AfterValidator, Field, StringConstraints

from games.engine.values import Seat, Value

MIN_SEATS = 2
MAX_SEATS = 50

MAX_NAME = 64
MAX_LINE = 200
MAX_ANSWER = 500
MAX_TEXT = 2_000
MAX_RULES = 10_000
MAX_NUMBER = 1_000_000_000
MAX_HOURS = 24 * 90
MAX_CHIPS = 100

MAX_OPTIONS = 50
MAX_POLLS = 10
MAX_QUEUED = 10
MAX_FORMAT_PHASES = 20
MAX_SECRETS = 10
MAX_ITEMS = 60
MAX_COUNTERS = 10
MAX_TEAMS = 25
MAX_DECKS = 5
MAX_CARDS = 200
MAX_DICE = 50
MAX_PHASES = 500
MAX_DRAWS = 500

# Each part may be within its limit, and the whole still be too much to load for every move.
MAX_PHASE_SIZE = 20_000
MAX_FORMAT_SIZE = 60_000

T = TypeVar("T", bound=Hashable)

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def _check_line(text: str) -> str:
    if _CONTROL.search(text):
        raise ValueError("write it on one line, without a tab or a control character")
    return text


def _check_text(text: str) -> str:
    if _CONTROL.search(re.sub(r"[\r\n\t]", "", text)):
        raise ValueError("it holds a control character")
    return text.replace("\r\n", "\n")


def check_distinct(items: Iterable[T]) -> tuple[T, ...]:
    listed = tuple(items)
    if len({*listed}) < len(listed):
        twice = next(item for item in listed if listed.count(item) > 1)
        raise ValueError(f"“{twice}” is there twice")
    return listed


def check_size(value: Value, most: int) -> None:
    if len(value.model_dump_json(exclude_defaults=True)) > most:
        raise ValueError(f"all of its parts together may have {most:,} characters")


_Trimmed = Annotated[str, StringConstraints(strip_whitespace=True)]
Name = Annotated[
    _Trimmed,
    Field(min_length=1, max_length=MAX_NAME, coerce_numbers_to_str=True),
    AfterValidator(_check_line),
]
Line = Annotated[_Trimmed, Field(min_length=1, max_length=MAX_LINE), AfterValidator(_check_line)]
Text = Annotated[_Trimmed, Field(max_length=MAX_TEXT), AfterValidator(_check_text)]
Rules = Annotated[_Trimmed, Field(max_length=MAX_RULES), AfterValidator(_check_text)]
Words = Annotated[
    _Trimmed, Field(strict=True, min_length=1, max_length=MAX_ANSWER), AfterValidator(_check_text)
]
Number = Annotated[int, Field(strict=True, ge=-MAX_NUMBER, le=MAX_NUMBER)]
Amount = Annotated[int, Field(strict=True, ge=1, le=MAX_NUMBER)]
Headcount = Annotated[int, Field(strict=True, ge=0, le=MAX_SEATS)]
Seats = Annotated[tuple[Seat, ...], Field(max_length=MAX_SEATS), AfterValidator(check_distinct)]
SomeSeats = Annotated[Seats, Field(min_length=1)]
Items = Annotated[tuple[Name, ...], Field(max_length=MAX_ITEMS)]
