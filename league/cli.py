"""The `bluffhouse` command: any of Django's, with the league's settings."""

import io
import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, ManagementUtility, load_command_class
from django.db import DatabaseError

from league.runtime import health

INTERRUPTED = 130
# These run without the league's settings, which would create a data folder and may be invalid.
NEED_NO_LEAGUE = ("arena", "verify")


class Utility(ManagementUtility):
    def fetch_command(self, subcommand: str) -> BaseCommand:
        # Django would hide a wrong setting behind "Unknown command".
        if self.settings_exception:
            raise self.settings_exception
        return super().fetch_command(subcommand)


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.settings")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Names may be in any script. ASCII only means that the machine has no locale set.
            encoding = "utf-8" if stream.encoding == "ascii" else stream.encoding
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        _run()
    except ImproperlyConfigured as error:
        sys.exit(f"bluffhouse: {error}")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _run() -> None:
    if sys.argv[1:] and sys.argv[1] in NEED_NO_LEAGUE:
        settings.configure()
        load_command_class("league", sys.argv[1]).run_from_argv(sys.argv)
        return
    try:
        Utility().execute()
    except DatabaseError:
        # An unreachable or unmigrated database gets one line. Any other cause gets a traceback.
        health.require_database()
        health.require_migrations()
        raise
