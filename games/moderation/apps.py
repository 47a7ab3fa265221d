from django.apps import AppConfig


class ModerationConfig(AppConfig):
    name = "games.moderation"
    # Its tables, migrations and backups go by this label.
    label = "desk"
