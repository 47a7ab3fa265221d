from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="allows_extensions",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="table",
            name="by_dealer",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="least_reliability",
            field=models.PositiveSmallIntegerField(default=0),
        ),
    ]
