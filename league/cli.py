"""The `bluffhouse` command: any of Django's, with the league's settings."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.settings")
    from django.conf import settings

    try:
        _ = settings.INSTALLED_APPS  # Django would hide a wrong setting behind "Unknown command".
    except ImproperlyConfigured as error:
        sys.exit(f"bluffhouse: {error}")
    execute_from_command_line(sys.argv)
