from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from league.transfer.importing import commands, enrolment, roster


class Command(BaseCommand):
    help = "Imports a roster, such as lines of `Gambler #04: NAME`, and lists its players."

    def add_arguments(self, parser: ArgumentParser) -> None:
        commands.add_file_arguments(parser)

    def handle(self, *, file: Path, dry_run: bool, **options: Any) -> str:
        with commands.reading(file, options) as source:
            found, notes = roster.read(source)
            plan = (
                enrolment.plan(found, is_roster=True) if dry_run else enrolment.enrol(None, found)
            )
        for note in [*notes, *plan.notes()]:
            self.stderr.write(note, style_func=str)
        return "\n".join(f"#{number:02}\t{player.username}" for number, player in plan.listed())
