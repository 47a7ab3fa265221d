"""Why a backup was not made or restored."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django import db
from django.core.management.base import CommandError


class BackupError(Exception):
    """Its message is one line, for the operator."""


@contextmanager
def in_one_line(file: Path, outcome: str) -> Iterator[None]:
    try:
        yield
    except BackupError as error:
        raise CommandError(f"{error} {outcome}") from error
    except OSError as error:
        raise CommandError(f"{file}: {error.strerror}. {outcome}") from error
    except db.Error as error:
        # The later lines may quote a row.
        reason = str(error).partition("\n")[0]
        raise CommandError(f"The database failed: {reason}. {outcome}") from error
