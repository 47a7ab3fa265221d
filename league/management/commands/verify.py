from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.engine.record import Unverified, read_record
from games.engine.verification import verify_record


class Command(BaseCommand):
    help = "Replays a finished game's record, to check its deal. It needs no league."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the record, from the table's page or the API")
        parser.add_argument("--fingerprint", help="the one that you were given at the deal")

    def handle(self, *, file: Path, fingerprint: str | None, **_options: Any) -> str:
        try:
            record = read_record(file)
            draws = verify_record(record, fingerprint)
        except Unverified as finding:
            raise CommandError(finding) from finding
        if draws:
            self.stdout.write("Every deal and draw, whether or not the host used it:")
            self.stdout.write("\n".join(f"  {line}" for line in draws))
        verdict = f"Verified: this game of {record.game} follows from its secret and its moves."
        if fingerprint:
            return f"{verdict} Its fingerprint is the one that you noted: {record.fingerprint}"
        return f"{verdict} Compare its fingerprint with yours from the deal: {record.fingerprint}"
