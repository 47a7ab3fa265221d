import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0010_hosts"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="occupancy",
            name="declines_rematch",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="occupancy",
            name="watched",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="table",
            name="follows",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="tables.table",
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="shows_ready",
            field=models.BooleanField(default=False),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.UniqueConstraint(
                condition=models.Q(
                    ("follows__isnull", False), models.Q(("status", "void"), _negated=True)
                ),
                fields=("follows",),
                name="one_rematch_for_a_table",
            ),
        ),
    ]
