from typing import Any

from django.core.management.base import BaseCommand

from league.jobs import JOBS


class Command(BaseCommand):
    help = "Runs every timed job once, to the end: closes due phases, deals, and sends notices."

    def handle(self, *_args: Any, **_options: Any) -> None:
        for job in JOBS.values():
            job()
