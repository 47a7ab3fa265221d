"""A backup's file: a zip with a manifest, and a file of JSON lines for each table."""

import hashlib
import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django import db
from django.core.management.base import CommandError
from pydantic import AwareDatetime, BaseModel

FORMAT = 1
MANIFEST = "bluffhouse.json"
# All that zipfile and pydantic raise, depending on which byte is wrong.
DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, ValueError)


class BackupError(Exception):
    """Its message is one line, for the operator."""


@contextmanager
def report_in_one_line(file: Path, outcome: str) -> Iterator[None]:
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


class Part(BaseModel):
    columns: list[str]
    sha256: str


class Versioned(BaseModel):
    format: int


class Manifest(Versioned):
    made_at: AwareDatetime
    migrations: list[tuple[str, str]]
    parts: dict[str, Part]
    """By the name of the database table."""


@contextmanager
def open_for_writing(path: Path) -> Iterator[ZipFile]:
    """The file appears whole or not at all, and only its owner can read it."""
    if path.exists() and not _may_replace(path):
        raise BackupError(f"{path} exists and is not a backup. Choose another name.")
    with tempfile.TemporaryDirectory(prefix=".backup-", dir=path.parent) as folder:
        draft = Path(folder) / "draft"
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED) as archive:
                yield archive
            file.flush()
            os.fsync(file)
        draft.replace(path)


def write_part(archive: ZipFile, name: str, columns: list[str], lines: Iterable[bytes]) -> Part:
    digest = hashlib.sha256()
    with archive.open(f"{name}.jsonl", "w", force_zip64=True) as part:
        for line in lines:
            digest.update(line)
            part.write(line)
    return Part(columns=columns, sha256=digest.hexdigest())


def read_part(archive: ZipFile, name: str) -> Iterator[bytes]:
    with archive.open(f"{name}.jsonl") as part:
        yield from part


@contextmanager
def open_for_reading(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    """Reads the whole file first, and refuses one that is not as it was written."""
    with path.open("rb") as file:
        try:
            archive = ZipFile(file)
            manifest = _read_manifest(archive)
            for name, part in manifest.parts.items():
                digest = hashlib.sha256()
                for line in read_part(archive, name):
                    digest.update(line)
                if digest.hexdigest() != part.sha256:
                    raise BackupError(f"{path} is damaged: {name} is not as it was written.")
        except DAMAGE as error:
            raise BackupError(f"{path} is damaged, or is not a Bluffhouse backup.") from error
        yield archive, manifest


def _read_manifest(archive: ZipFile) -> Manifest:
    text = archive.read(MANIFEST)
    if (found := Versioned.model_validate_json(text).format) > FORMAT:
        raise BackupError(f"The backup has the newer format {found}. Upgrade Bluffhouse first.")
    return Manifest.model_validate_json(text)


def _may_replace(path: Path) -> bool:
    """Only a backup or an empty file, so a mistyped path cannot overwrite the database or key."""
    if not path.is_file():
        return False
    try:
        with ZipFile(path) as archive:
            return MANIFEST in archive.namelist()
    except BadZipFile:
        return path.stat().st_size == 0
