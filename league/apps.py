from django.apps import AppConfig
from django.core import checks

from league.runtime.health import check_sqlite_version


class LeagueConfig(AppConfig):
    name = "league"

    def ready(self) -> None:
        checks.register(check_sqlite_version)
