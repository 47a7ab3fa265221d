import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_suspended_and_placeholders"),
        ("standings", "0008_no_index_on_named_seasons"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="MergedGame",
            fields=[
                ("name", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("game", models.CharField(max_length=64)),
            ],
        ),
        migrations.AddField(
            model_name="ledgerrow",
            name="replaces",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="replacement",
                to="standings.ledgerrow",
            ),
        ),
        migrations.CreateModel(
            name="MergedPlayer",
            fields=[
                (
                    "placeholder",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
