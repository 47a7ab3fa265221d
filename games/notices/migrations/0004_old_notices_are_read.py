from typing import Any

from django.db import migrations


def mark(apps: Any, schema_editor: Any) -> None:
    notices = apps.get_model("notices", "Notice").objects
    notices.update(is_read=True)
    notices.filter(kind="reminder").update(is_secret=True)


class Migration(migrations.Migration):
    dependencies = [("notices", "0003_channels")]

    operations = [migrations.RunPython(mark, migrations.RunPython.noop)]
