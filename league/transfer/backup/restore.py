"""Replacing the league with a backup, in one transaction.

The tables are made anew as the backup knew them, filled, and then migrated to today.
"""

from collections.abc import Iterable
from pathlib import Path
from zipfile import ZipFile

from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, OperationalError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from accounts.models import User
from games.tables.models import Heartbeat
from league.transfer.backup import archive, rows
from league.transfer.backup.archive import BackupError, Manifest

MAX_LOCK_TRIES = 100
BAD_ROW = (DataError, IntegrityError, OverflowError, TypeError, ValidationError, ValueError)


def restore_backup(path: Path, *, replace: bool = False) -> Manifest:
    with archive.open_for_reading(path) as (file, manifest):
        models = _get_models(manifest)
        # SQLite changes a schema only with its foreign keys off, and cannot turn them off
        # inside a transaction. They are checked after the load and after each migration.
        with connection.constraint_checks_disabled(), transaction.atomic():
            if not replace and _has_members():
                raise BackupError("This league has members. Add --replace to overwrite it.")
            _drop_tables()
            _migrate(manifest.migrations)
            _load(file, manifest, models)
            _migrate()
            # With nothing left to migrate, this adds the permissions of any newer models.
            call_command("migrate", verbosity=0)
            # From an old heartbeat, the next sweep sees an outage and gives the time back.
            Heartbeat.objects.get_or_create(pk=1, defaults={"at": manifest.made_at})
    return manifest


def _get_models(manifest: Manifest) -> dict[str, type[Model]]:
    if newer := rows.find_unknown(manifest.migrations):
        raise BackupError(f"The backup has {newer}, from a newer Bluffhouse. Upgrade first.")
    models = rows.get_models_at(manifest.migrations)
    wanted = {name: sorted(rows.get_columns(model)) for name, model in models.items()}
    found = {name: sorted(part.columns) for name, part in manifest.parts.items()}
    if not found or found != wanted:
        raise BackupError("The backup is inconsistent: its tables do not match its migrations.")
    return models


def _has_members() -> bool:
    return User._meta.db_table in connection.introspection.table_names() and User.objects.exists()


def _drop_tables() -> None:
    migrations = rows.list_applied()
    if newer := rows.find_unknown(migrations):
        raise BackupError(
            f"The database has {newer}, from a newer Bluffhouse. Restore into an empty one."
        )
    ours = {*rows.get_models_at(migrations), MigrationRecorder.Migration._meta.db_table}
    names = [
        connection.ops.quote_name(n) for n in connection.introspection.table_names() if n in ours
    ]
    if names and connection.vendor == "postgresql":
        _lock_all(names)
    with connection.cursor() as cursor:
        for name in names:
            cursor.execute(connection.SchemaEditorClass.sql_delete_table % {"table": name})


def _lock_all(names: Iterable[str]) -> None:
    """Times out and retries, since waiting for one lock while holding others could deadlock."""
    for _try in range(MAX_LOCK_TRIES):
        try:
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute("SET LOCAL lock_timeout = '200ms'")
                cursor.execute(f"LOCK TABLE {', '.join(names)}")
                cursor.execute("SET LOCAL lock_timeout TO DEFAULT")
                return
        except OperationalError:
            continue
    raise BackupError("The database stayed busy. Stop the site, then restore.")


def _migrate(targets: list[rows.Migration] | None = None) -> None:
    def settle(action: str, *_details: object) -> None:
        # PostgreSQL will not alter a table that has checks pending.
        if action == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()

    executor = MigrationExecutor(connection, settle)
    graph, done = executor.loader.graph, executor.loader.applied_migrations
    steps = (
        step for target in targets or graph.leaf_nodes() for step in graph.forwards_plan(target)
    )
    plan = [(graph.nodes[step], False) for step in dict.fromkeys(steps) if step not in done]
    executor.migrate(None, plan)


def _load(file: ZipFile, manifest: Manifest, models: dict[str, type[Model]]) -> None:
    # A migration may have put in rows, which the backup has as well.
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), [*models]))
    try:
        for name, model in models.items():
            rows.load_rows(model, manifest.parts[name].columns, archive.read_part(file, name))
        name = "a reference between tables"
        connection.check_constraints([*models])
    except BAD_ROW as error:
        # The error's own message may quote a hand.
        raise BackupError(f"The backup is inconsistent: the database refused {name}.") from error
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [*models.values()]):
            cursor.execute(statement)
