from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from league.transfer.backup.archive import report_in_one_line
from league.transfer.backup.dump import back_up


class Command(BaseCommand):
    help = "Writes the whole league to a file, secrets included. Games can go on meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **_options: Any) -> str:
        with report_in_one_line(file, "No backup was made."):
            back_up(file)
        return f"The league is backed up in {file}. It holds every hand, so keep it private."
