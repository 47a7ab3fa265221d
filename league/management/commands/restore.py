from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from league.transfer.backup.archive import report_in_one_line
from league.transfer.backup.restore import restore_backup


class Command(BaseCommand):
    help = "Puts a backup in the place of the league, wholly or not at all."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="overwrite a league that has members"
        )

    def handle(self, *, file: Path, replace: bool, **_options: Any) -> str:
        with report_in_one_line(file, "Nothing was changed."):
            made_at = restore_backup(file, replace=replace).made_at
        return f"The league is as it was on {made_at:%Y-%m-%d at %H:%M:%S %Z}."
