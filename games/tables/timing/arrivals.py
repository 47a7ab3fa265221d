"""A move is on time if it reached the site on time, however long it then waits.

Each web process keeps a mark: every move that reached it before that time has been dealt with.
No phase closes until every mark has passed its deadline. A mark has to end with its process, and
be written while the database is locked. So on PostgreSQL it is the name of a connection, and on
SQLite, where all processes share a machine, it is the date of a locked file.
"""

import fcntl
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from datetime import datetime, timedelta
from pathlib import Path
from typing import BinaryIO

from django.db import connection

from games.sql import run_sql

# A process whose mark is older has hung, and must not stop every table's clock.
MAX_WAIT = timedelta(seconds=90)
PREFIX = "bluffhouse-moves-until-"

_arrived_at: ContextVar[datetime | None] = ContextVar("arrived_at", default=None)


@contextmanager
def judge_by(arrived_at: datetime | None) -> Iterator[None]:
    token = _arrived_at.set(arrived_at)
    try:
        yield
    finally:
        _arrived_at.reset(token)


def get_arrival() -> datetime | None:
    """When the move that this thread is making reached the site. None for a job or a command."""
    return _arrived_at.get()


def is_awaited(deadline: datetime, now: datetime) -> bool:
    """Whether a move that came before the deadline may still be waiting, in any process."""
    marks = _read_files() if connection.vendor == "sqlite" else _read_connections()
    return any((now - MAX_WAIT).timestamp() < mark < deadline.timestamp() for mark in marks)


class Mark:
    """One web process's. Move it from one thread, whose connection stays open."""

    def __init__(self) -> None:
        self._file: BinaryIO | None = None

    def move_to(self, time: datetime) -> None:
        seconds = time.timestamp()
        if connection.vendor != "sqlite":
            run_sql("SELECT set_config('application_name', %s, false)", f"{PREFIX}{seconds}")
            return
        self._file = self._file or _create_file()
        os.utime(self._file.fileno(), (seconds, seconds))

    def remove(self) -> None:
        if self._file:
            self._file.close()
        connection.close()


def _get_folder() -> Path:
    return Path(f"{connection.settings_dict['NAME']}-arrivals")


def _create_file() -> BinaryIO:
    _get_folder().mkdir(exist_ok=True)
    path = _get_folder() / secrets.token_hex(8)
    file = path.open("wb")
    fcntl.flock(file, fcntl.LOCK_EX)
    path.rename(path.with_suffix(".mark"))  # Only now, or it could be taken for a dead one.
    return file


def _read_files() -> Iterator[float]:
    for path in _get_folder().glob("*.mark"):
        with suppress(FileNotFoundError), path.open("rb") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except BlockingIOError:
                yield path.stat().st_mtime
            else:
                path.unlink()


def _read_connections() -> Iterator[float]:
    for (name,) in run_sql(
        "SELECT application_name FROM pg_stat_activity "
        "WHERE datname = current_database() AND starts_with(application_name, %s)",
        PREFIX,
    ):
        yield float(name.removeprefix(PREFIX))
