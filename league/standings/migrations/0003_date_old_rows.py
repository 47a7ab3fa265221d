from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import OuterRef, Subquery


def copy_from_tables(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    table = apps.get_model("tables", "Table").objects.filter(pk=OuterRef("table"))
    apps.get_model("standings", "LedgerRow").objects.using(schema_editor.connection.alias).update(
        played_at=Subquery(table.values("dealt_at")), game=Subquery(table.values("game"))
    )


class Migration(migrations.Migration):
    dependencies = [("standings", "0002_seasons_and_kinds")]
    operations = [migrations.RunPython(copy_from_tables, migrations.RunPython.noop)]
