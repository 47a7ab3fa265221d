from datetime import timedelta
from statistics import mode
from typing import Any
from zoneinfo import ZoneInfo

from django.db import migrations, models

TERMS = ("game", "options", "pace", "table_size", "roll_call", "days_of_play")


def find_series_days(apps: Any, _schema_editor: object) -> None:
    """A night that is not on its series' weekday stands for the nearest day that is."""
    rules = apps.get_model("desk", "HouseRules").objects.first()
    zone = ZoneInfo(rules.time_zone if rules else "UTC")
    for series in apps.get_model("nights", "Series").objects.all():
        starts = {night: night.starts_at.astimezone(zone) for night in series.nights.order_by("pk")}
        coming = [start.weekday() for night, start in starts.items() if night.status == "coming"]
        for night, start in starts.items():
            day = start.date()
            if series.every_weeks and (series.next_day or coming):
                weekday = series.next_day.weekday() if series.next_day else mode(coming)
                day += timedelta(days=(weekday - day.weekday() + 3) % 7 - 3)
                if series.next_day and night.status != "cancelled":
                    # One that was moved far ahead must not take the place of a night to come.
                    day = min(day, series.next_day - timedelta(weeks=series.every_weeks))
            night.series_day = day
            night.has_own_hour = (start.date(), start.time()) != (day, series.hour)
            night.has_own_terms = any(getattr(night, n) != getattr(series, n) for n in TERMS)
            night.save()


class Migration(migrations.Migration):
    dependencies = [("nights", "0001_nights_and_away_dates"), ("desk", "0001_initial")]

    operations = [
        migrations.AddField("night", "has_own_hour", models.BooleanField(default=False)),
        migrations.AddField("night", "has_own_terms", models.BooleanField(default=False)),
        migrations.AddField("night", "series_day", models.DateField(null=True)),
        migrations.RunPython(find_series_days, migrations.RunPython.noop),
    ]
