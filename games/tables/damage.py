"""Reading a table's stored values for show, so that a bad one hurts no list, page or job.

Actions read the model's own properties instead, which raise.
"""

import logging
from functools import lru_cache
from typing import Protocol, TypeVar

from pydantic import ValidationError

from games.engine.phrases import Phrase, phrase
from games.engine.results import Result
from games.engine.ruleset import Phase
from games.engine.values import Value
from games.tables.models import Table

# The same logger as for faults, so that an operator has one place to look.
log = logging.getLogger("games.tables.faults")

ValueT = TypeVar("ValueT", bound=Value)


class Titled(Protocol):
    """A table, or a league night."""

    @property
    def game(self) -> str: ...

    @property
    def stored_title(self) -> object: ...


def read_value(kind: type[ValueT], stored: object, what: str) -> ValueT | None:
    try:
        return None if stored is None else kind.model_validate(stored)
    except ValidationError:
        log_once(f"{what} cannot be read.")
        return None


def read_title(row: Titled) -> Phrase:
    title = read_value(Phrase, row.stored_title, f"The title of {row}")
    return title or phrase("{game}", game=row.game)


def read_phase(table: Table) -> Phase | None:
    return read_value(Phase, table.stored_phase, f"The phase of table {table.pk}")


def read_result(table_id: str, stored: object, seats: int) -> Result | None:
    result = read_value(Result, stored, f"The result of table {table_id}")
    if result and not result.fits(seats):
        log_once(f"The result of table {table_id} cannot be read: it is not for {seats} seats.")
        return None
    return result


def drop_unreadable(table: Table) -> None:
    """Blanks the values that cannot be read. Never save the row afterwards."""
    if read_value(Phrase, table.stored_title, f"The title of {table}") is None:
        table.stored_title = read_title(table).as_json()
    if read_phase(table) is None:
        table.stored_phase = None
    if read_result(table.pk, table.stored_result, table.seats) is None:
        table.stored_result = None


@lru_cache(maxsize=1024)
def log_once(message: str) -> None:
    """Logs each fault once a process. Repeats could show how many players owe a move."""
    log.error("%s", message)
