from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0007_indexes_for_lists")]
    operations = [
        migrations.AddIndex(
            model_name="occupancy",
            index=models.Index(
                condition=~models.Q(bot_level=""), fields=["table"], name="seats_of_bots"
            ),
        ),
    ]
