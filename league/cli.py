"""The `bluffhouse` command: any of Django's, with the league's settings."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, ManagementUtility
from django.db import DatabaseError

from league import readiness

INTERRUPTED = 130


class Utility(ManagementUtility):
    def fetch_command(self, subcommand: str) -> BaseCommand:
        # Django would hide a wrong setting behind "Unknown command".
        if self.settings_exception:
            raise self.settings_exception
        return super().fetch_command(subcommand)


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.settings")
    try:
        _run()
    except ImproperlyConfigured as error:
        sys.exit(f"bluffhouse: {error}")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _run() -> None:
    try:
        Utility().execute()
    except DatabaseError:
        # The two causes that are the operator's to mend. Any other deserves its traceback.
        readiness.require_database()
        readiness.require_migrations()
        raise
