from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("talk", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="post",
            name="is_hidden",
            field=models.BooleanField(default=False),
        ),
    ]
