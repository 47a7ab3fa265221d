from typing import Any

from django.core.management.base import BaseCommand

from league.runtime.jobs import JOBS


class Command(BaseCommand):
    help = "Runs every timed job once, to the end: the clock, the bots, chores and notices."

    def handle(self, *_args: Any, **_options: Any) -> None:
        for job in JOBS.values():
            job()
