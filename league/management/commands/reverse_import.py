from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.exceptions import ActionError
from league.transfer.importing import commands, imports
from league.transfer.models import Import


class Command(BaseCommand):
    help = "Takes back the chips that an import paid. With no number, lists the imports."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("number", type=int, nargs="?")

    def handle(self, *, number: int | None, **_options: Any) -> str:
        if number is None:
            standing = Import.objects.filter(reversed_at=None).order_by("pk")
            lines = [f"{i.pk}\t{i.at:%Y-%m-%d}\t{i.results} results\t{i.source}" for i in standing]
            return "\n".join(lines) or "There is no import to reverse."
        try:
            commands.work_through(lambda: imports.reverse_import(None, number))
        except ActionError as refusal:
            raise CommandError(refusal) from refusal
        return f"Import {number} is reversed. Its file can be imported again."
