import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("standings", "0001_initial"),
        ("tables", "0002_terms"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Season",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, unique=True, verbose_name="name")),
                ("slug", models.SlugField(allow_unicode=True, max_length=60, unique=True)),
                ("starts_on", models.DateField(verbose_name="first day")),
                ("ends_on", models.DateField(verbose_name="last day")),
                (
                    "counts_all_ranked",
                    models.BooleanField(
                        default=False, verbose_name="Members’ own ranked tables count too"
                    ),
                ),
                ("closed_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="ledgerrow",
            name="paid_once",
        ),
        migrations.AddField(
            model_name="ledgerrow",
            name="game",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="ledgerrow",
            name="kind",
            field=models.CharField(
                choices=[
                    ("game", "Game"),
                    ("elsewhere", "Played elsewhere"),
                    ("import", "Imported"),
                    ("correction", "Correction"),
                    ("reversal", "Reversal"),
                ],
                default="game",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="ledgerrow",
            name="played_at",
            field=models.DateTimeField(db_index=True, null=True),
        ),
        migrations.AddField(
            model_name="ledgerrow",
            name="reason",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AddField(
            model_name="ledgerrow",
            name="reverses",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="reversal",
                to="standings.ledgerrow",
            ),
        ),
        migrations.AlterField(
            model_name="ledgerrow",
            name="place",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="ledgerrow",
            name="table",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="tables.table",
            ),
        ),
        migrations.AlterField(
            model_name="ledgerrow",
            name="won",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="ledgerrow",
            name="season",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="standings.season",
            ),
        ),
        migrations.AddConstraint(
            model_name="ledgerrow",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind", "game")), fields=("table", "player"), name="paid_once"
            ),
        ),
    ]
