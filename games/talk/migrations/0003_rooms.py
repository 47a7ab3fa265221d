import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("talk", "0002_hidden_posts"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField("post", "room", models.CharField(default="", max_length=40), False),
        migrations.AddField("post", "number", models.PositiveIntegerField(default=0), False),
        migrations.AddField("post", "html", models.TextField(default=""), False),
        migrations.AddField(
            "post",
            "role",
            models.CharField(
                choices=[("member", "Member"), ("host", "Host"), ("dealer", "Dealer")],
                default="member",
                max_length=8,
            ),
        ),
        migrations.CreateModel(
            name="Bookmark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("room", models.CharField(max_length=40)),
                ("latest", models.PositiveIntegerField()),
                ("read_to", models.PositiveIntegerField()),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tables.table",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("user", "table", "room"), name="one_bookmark_in_a_room"
                    )
                ]
            },
        ),
    ]
