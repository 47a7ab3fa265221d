from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notices", "0010_limits_and_mentions"),
    ]

    operations = [
        migrations.AlterField(
            model_name="mute",
            name="kind",
            field=models.CharField(
                choices=[
                    ("deal", "The deal"),
                    ("move", "Your move"),
                    ("reminder", "A deadline that you would miss"),
                    ("upset", "A move of yours missed, voided or flipped, and going out"),
                    ("answer", "Each answer"),
                    ("reveal", "The reveal"),
                    ("game", "A game’s own news, such as word from its host"),
                    ("phase", "Every new phase"),
                    ("result", "The result"),
                    ("interruption", "Pauses, delays and changes of seat"),
                    ("mention", "A post that names you with @"),
                    ("room", "A post in one of your private rooms"),
                    ("league", "League news"),
                    ("news", "The dealers’ posts on the front page"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="notice",
            name="kind",
            field=models.CharField(
                choices=[
                    ("deal", "The deal"),
                    ("move", "Your move"),
                    ("reminder", "A deadline that you would miss"),
                    ("upset", "A move of yours missed, voided or flipped, and going out"),
                    ("answer", "Each answer"),
                    ("reveal", "The reveal"),
                    ("game", "A game’s own news, such as word from its host"),
                    ("phase", "Every new phase"),
                    ("result", "The result"),
                    ("interruption", "Pauses, delays and changes of seat"),
                    ("mention", "A post that names you with @"),
                    ("room", "A post in one of your private rooms"),
                    ("league", "League news"),
                    ("news", "The dealers’ posts on the front page"),
                ],
                max_length=16,
            ),
        ),
    ]
