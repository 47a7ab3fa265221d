from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="League",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40, verbose_name="name")),
                ("motto", models.CharField(blank=True, max_length=80, verbose_name="motto")),
                ("accent", models.CharField(blank=True, max_length=7, verbose_name="colour")),
                ("crest_digest", models.CharField(blank=True, max_length=16)),
                ("crest", models.BinaryField(default=b"")),
            ],
        ),
        migrations.CreateModel(
            name="Page",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(allow_unicode=True, max_length=60, unique=True)),
                ("title", models.CharField(max_length=40, verbose_name="title")),
                ("text", models.TextField(verbose_name="text")),
                ("html", models.TextField()),
                ("saved_at", models.DateTimeField()),
            ],
        ),
    ]
