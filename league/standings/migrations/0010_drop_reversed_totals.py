from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def drop_reversed(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The players and games whose every row was reversed leave the standings."""
    totals = apps.get_model("standings", "Total").objects
    totals.filter(results=0, chips=0).delete()
    games = apps.get_model("standings", "KnownGame").objects
    games.exclude(name__in=totals.values("game")).delete()


class Migration(migrations.Migration):
    dependencies = [("standings", "0009_merges")]
    operations = [migrations.RunPython(drop_reversed, migrations.RunPython.noop)]
