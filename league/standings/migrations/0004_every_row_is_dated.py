from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("standings", "0003_date_old_rows"),
    ]

    operations = [
        migrations.AlterField(
            model_name="ledgerrow",
            name="played_at",
            field=models.DateTimeField(db_index=True),
        ),
    ]
