from django.db import migrations
from django.db.models import F


def mark_watched(apps, _schema_editor):
    apps.get_model("tables", "Occupancy").objects.update(watched=F("seen"))


class Migration(migrations.Migration):
    dependencies = [("tables", "0011_moments")]

    operations = [migrations.RunPython(mark_watched, migrations.RunPython.noop)]
