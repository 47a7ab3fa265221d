"""The database's tables as they stand after any set of migrations."""

from collections.abc import Collection, Iterable

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

Migration = tuple[str, str]
"""An app's label and a migration's name."""


def applied() -> list[Migration]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def unknown(migrations: Iterable[Migration]) -> str:
    """The first that this version does not have, if any."""
    known = MigrationLoader(None).graph.nodes
    return next((".".join(each) for each in migrations if each not in known), "")


def models_at(migrations: Collection[Migration]) -> dict[str, type[Model]]:
    """By table name, many-to-many tables included."""
    apps = MigrationLoader(None).project_state([*migrations]).apps
    return {
        model._meta.db_table: model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.can_migrate(connection)
    }
