import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("standings", "0007_add_up_old_rows")]
    operations = [
        migrations.AlterField(
            model_name="ledgerrow",
            name="season",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="standings.season",
            ),
        ),
    ]
