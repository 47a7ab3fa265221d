from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0012_what_was_seen_is_watched"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="allows_private_talks",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
