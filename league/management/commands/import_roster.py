from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from league.transfer.importing import commands, enrolment, roster


class Command(BaseCommand):
    help = "Imports a roster, such as lines of `Gambler #04: NAME`, and lists its players."

    def add_arguments(self, parser: ArgumentParser) -> None:
        commands.add_file_arguments(parser, roster.COLUMNS)
        figures = parser.add_mutually_exclusive_group()
        for flag, value, meaning in [
            ("--numbered", True, "`50 Cent` is Cent, gambler #50"),
            ("--unnumbered", False, "`50 Cent` is a name"),
        ]:
            figures.add_argument(
                flag, action="store_const", dest="numbered", const=value, help=meaning
            )

    def handle(self, *, file: Path, dry_run: bool, **options: Any) -> str:
        with commands.open_source(file, roster.COLUMNS, options) as source:
            found, notes = roster.read_roster(source)
            plan = (
                enrolment.plan_enrolment(found, is_roster=True)
                if dry_run
                else commands.work_through(lambda: enrolment.enrol_roster(None, found))
            )
        for note in [*notes, *plan.notes()]:
            self.stderr.write(note, style_func=str)
        return "\n".join(f"#{number:02}\t{player.username}" for number, player in plan.listed())
