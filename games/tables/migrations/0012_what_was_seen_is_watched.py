from typing import Any

from django.db import migrations
from django.db.models import F


def mark_watched(apps: Any, _schema_editor: Any) -> None:
    apps.get_model("tables", "Occupancy").objects.update(watched=F("seen"))


class Migration(migrations.Migration):
    dependencies = [("tables", "0011_moments")]

    operations = [migrations.RunPython(mark_watched, migrations.RunPython.noop)]
