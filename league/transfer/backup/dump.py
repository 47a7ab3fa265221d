"""Writing the whole league to a file, as it stood at one moment, while its games go on."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import connection
from django.utils import timezone

from league.transfer.backup import archive, rows
from league.transfer.backup.archive import BackupError, Manifest

# Not `atomic`, which on SQLite begins by taking the write lock.
BEGIN = {
    "sqlite": "BEGIN DEFERRED",
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
}
# Backed up empty. A waiting mail may hold a link that sets a password.
TRANSIENT_TABLES = {"notices_accountmail"}


def back_up(path: Path) -> Manifest:
    made_at = timezone.now()
    with archive.open_for_writing(path) as file, _read_one_snapshot():
        # The database's own migrations, so that a backup can be made before an upgrade's are run.
        migrations = rows.list_applied()
        if not migrations:
            raise BackupError("There is no league here. Check BLUFFHOUSE_DATA and DATABASE_URL.")
        if newer := rows.find_unknown(migrations):
            raise BackupError(f"The database has {newer}, from a newer Bluffhouse. Use that one.")
        parts = {}
        for name, model in rows.get_models_at(migrations).items():
            lines = () if name in TRANSIENT_TABLES else rows.dump_rows(model)
            parts[name] = archive.write_part(file, name, [*rows.get_columns(model)], lines)
        manifest = Manifest(
            format=archive.FORMAT, made_at=made_at, migrations=migrations, parts=parts
        )
        file.writestr(archive.MANIFEST, manifest.model_dump_json(indent=1))
    return manifest


@contextmanager
def _read_one_snapshot() -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute(BEGIN[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("COMMIT")
