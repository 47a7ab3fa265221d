from django.apps import AppConfig
from django.core import checks

from league.runtime.health import check_sqlite_version


class LeagueConfig(AppConfig):
    name = "league"

    def ready(self) -> None:
        # These need the models.
        from allauth.mfa.signals import authenticator_added, authenticator_used

        from accounts.second_step import record_pass

        checks.register(check_sqlite_version)
        authenticator_added.connect(record_pass)
        authenticator_used.connect(record_pass)
