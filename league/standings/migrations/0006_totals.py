import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("standings", "0005_final_tables_bookings_and_ratings"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="KnownGame",
            fields=[
                ("name", models.CharField(max_length=64, primary_key=True, serialize=False)),
            ],
        ),
        # The timer then rates every game afresh.
        migrations.DeleteModel(name="RatedSoFar"),
        migrations.CreateModel(
            name="RatedSoFar",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("last_row", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Total",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("season", models.CharField(blank=True, max_length=60)),
                ("game", models.CharField(blank=True, max_length=64)),
                ("chips", models.BigIntegerField()),
                ("results", models.PositiveIntegerField()),
                ("games", models.PositiveIntegerField()),
                ("wins", models.PositiveIntegerField()),
                ("average_place", models.FloatField(null=True)),
                ("form", models.JSONField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="totals",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["season", "game", "-chips", "results"], name="by_chips")
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "season", "game"), name="totalled_once"
                    )
                ],
            },
        ),
    ]
