"""Input of the wrong shape, put into a sentence that its sender can act on."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

MAX_NESTING = 32
MAX_FAULTS_NAMED = 3
MAX_FAULT_LENGTH = 200


def is_too_deep(data: object) -> bool:
    """Walks level by level, since recursion is what deep input would break."""
    level = [data]
    for _depth in range(MAX_NESTING):
        level = [
            inner
            for outer in level
            if isinstance(outer, dict | list)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
        ]
        if not level:
            return False
    return True


def is_storable(data: object) -> bool:
    """PostgreSQL's JSON holds no NUL, no half of a surrogate pair, and no infinity."""
    try:
        written = json.dumps(data, allow_nan=False, ensure_ascii=False).encode()
    except ValueError:
        return False
    return rb"\u0000" not in written.replace(rb"\\", b"")


def explain_errors(faults: Iterable[Mapping[str, Any]]) -> str:
    """The first few of pydantic's errors, each with the field that it is about."""
    return "; ".join(_describe_error(fault) for fault in [*faults][:MAX_FAULTS_NAMED]) + "."


def _describe_error(fault: Mapping[str, Any]) -> str:
    field = ".".join(str(step) for step in fault["loc"])
    message = fault["msg"].removeprefix("Value error, ").rstrip(".")
    said = f"{field}: {message}" if field else message
    # The fault may quote its input, which can be long, or text that UTF-8 cannot carry.
    return said[:MAX_FAULT_LENGTH].encode(errors="replace").decode()
