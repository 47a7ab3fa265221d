from django.db import migrations, models

STATUSES = [
    ("coming", "Coming"),
    ("dealt", "Dealt"),
    ("cancelled", "Cancelled by a dealer"),
    ("dropped", "Cancelled, since its series ended or changed"),
    ("overtaken", "Called off, since the site was down until the next night"),
    ("failed", "Called off, since it could not be dealt"),
]


class Migration(migrations.Migration):
    # Apart from the last, since PostgreSQL alters no table in a transaction that changed its rows.
    dependencies = [("nights", "0002_series_days")]

    operations = [
        migrations.AlterField("night", "series_day", models.DateField()),
        migrations.AlterField(
            "night", "status", models.CharField(choices=STATUSES, default="coming", max_length=9)
        ),
    ]
