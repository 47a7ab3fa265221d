import datetime

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0002_terms"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="occupancy",
            name="agrees",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="occupancy",
            name="arrived_in",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="occupancy",
            name="has_extended",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="occupancy",
            name="is_absent",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="occupancy",
            name="is_on_offer",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="occupancy",
            name="missed_in_a_row",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="table",
            name="agreed_pauses",
            field=models.DurationField(default=datetime.timedelta),
        ),
        migrations.AddField(
            model_name="table",
            name="in_league_pause",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="proposal_lapses_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="proposed_days",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="table",
            name="resumes_at",
            field=models.DateTimeField(db_index=True, null=True),
        ),
        migrations.CreateModel(
            name="Oversight",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_named", models.BooleanField(default=False)),
                ("has_looked", models.BooleanField(default=False)),
                (
                    "dealer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("table", "dealer"), name="one_oversight_for_a_dealer"
                    )
                ],
            },
        ),
    ]
