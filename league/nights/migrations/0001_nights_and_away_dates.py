import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("tables", "0002_terms"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Series",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=64)),
                ("stored_title", models.JSONField()),
                ("options", models.JSONField(default=dict)),
                (
                    "pace",
                    models.CharField(
                        choices=[("official", "Official"), ("brisk", "Brisk"), ("live", "Live")],
                        max_length=8,
                    ),
                ),
                ("table_size", models.PositiveSmallIntegerField()),
                ("roll_call", models.DurationField()),
                ("days_of_play", models.PositiveSmallIntegerField()),
                ("hour", models.TimeField()),
                ("every_weeks", models.PositiveSmallIntegerField(default=0)),
                ("until", models.DateField(null=True)),
                ("next_day", models.DateField(null=True)),
                (
                    "host",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Night",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=64)),
                ("stored_title", models.JSONField()),
                ("options", models.JSONField(default=dict)),
                (
                    "pace",
                    models.CharField(
                        choices=[("official", "Official"), ("brisk", "Brisk"), ("live", "Live")],
                        max_length=8,
                    ),
                ),
                ("table_size", models.PositiveSmallIntegerField()),
                ("roll_call", models.DurationField()),
                ("days_of_play", models.PositiveSmallIntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("coming", "Coming"),
                            ("dealt", "Dealt"),
                            ("cancelled", "Cancelled by a dealer"),
                            ("dropped", "Cancelled, since its series ended"),
                            (
                                "overtaken",
                                "Called off, since the site was down until the next night",
                            ),
                            ("failed", "Called off, since it could not be dealt"),
                        ],
                        default="coming",
                        max_length=9,
                    ),
                ),
                ("starts_at", models.DateTimeField()),
                ("calls_at", models.DateTimeField()),
                ("closes_at", models.DateTimeField()),
                ("watched_at", models.DateTimeField()),
                ("called_at", models.DateTimeField(null=True)),
                ("was_reminded", models.BooleanField(default=False)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("redraws", models.PositiveIntegerField(default=0)),
                ("fault", models.CharField(blank=True, max_length=200)),
                ("failures", models.PositiveSmallIntegerField(default=0)),
                ("retry_at", models.DateTimeField(null=True)),
                (
                    "host",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("tables", models.ManyToManyField(related_name="+", to="tables.table")),
                (
                    "series",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="nights",
                        to="nights.series",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SignUp",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("confirmed_at", models.DateTimeField(null=True)),
                ("drawn_to", models.PositiveSmallIntegerField(null=True)),
                (
                    "placing",
                    models.PositiveSmallIntegerField(
                        choices=[(0, "Pinned"), (1, "In Turn"), (2, "Last")], default=1
                    ),
                ),
                (
                    "left_out",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("unanswered", "Did not confirm"),
                            ("away", "Away"),
                            ("refused", "Cannot take a seat"),
                            ("no-room", "No seat left"),
                        ],
                        max_length=10,
                    ),
                ),
                ("refusal", models.TextField(blank=True)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "night",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sign_ups",
                        to="nights.night",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Absence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("first", models.DateField()),
                ("last", models.DateField()),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("first__lte", models.F("last"))), name="away_in_order"
                    )
                ],
            },
        ),
        migrations.AddIndex(
            model_name="night",
            index=models.Index(fields=["status", "calls_at"], name="nights_nigh_status_5debe7_idx"),
        ),
        migrations.AddConstraint(
            model_name="signup",
            constraint=models.UniqueConstraint(fields=("night", "member"), name="signed_up_once"),
        ),
    ]
