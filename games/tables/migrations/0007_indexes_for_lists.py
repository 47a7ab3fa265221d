from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0006_bots_and_practice"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="table",
            name="tables_tabl_status_37f500_idx",
        ),
        migrations.AddIndex(
            model_name="occupancy",
            index=models.Index(
                condition=models.Q(("is_on_offer", True)), fields=["table"], name="seats_on_offer"
            ),
        ),
        migrations.AddIndex(
            model_name="occupancy",
            index=models.Index(
                condition=models.Q(("todo", True)), fields=["user"], name="seats_that_owe"
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(fields=["-created_at", "id"], name="newest_tables"),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(fields=["status", "-created_at", "id"], name="newest_on_a_shelf"),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(fields=["private", "status"], name="shelf_counts"),
        ),
    ]
