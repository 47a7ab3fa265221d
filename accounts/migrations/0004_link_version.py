from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_suspended_and_placeholders")]

    operations = [
        migrations.AddField(
            model_name="user",
            name="link_version",
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
    ]
