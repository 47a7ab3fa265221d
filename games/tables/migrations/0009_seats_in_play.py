from typing import Any

from django.db import migrations, models


def mark_seats_in_play(apps: Any, _editor: Any) -> None:
    seated = apps.get_model("tables", "Occupancy").objects.filter(left_at=None)
    in_play = apps.get_model("tables", "Table").objects.filter(status__in=["running", "paused"])
    for table in in_play:
        seated.filter(table=table, seat__in=table.stored_phase["playing"]).update(is_playing=True)


class Migration(migrations.Migration):
    dependencies = [("tables", "0008_index_of_bots")]
    operations = [
        migrations.AddField(
            model_name="occupancy", name="was_ready", field=models.BooleanField(default=False)
        ),
        migrations.AddField(
            model_name="occupancy", name="is_playing", field=models.BooleanField(default=False)
        ),
        migrations.AddIndex(
            model_name="occupancy",
            index=models.Index(
                condition=models.Q(is_playing=True), fields=["user"], name="seats_in_play"
            ),
        ),
        migrations.RunPython(mark_seats_in_play, migrations.RunPython.noop),
    ]
