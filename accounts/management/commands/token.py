from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from accounts.models import ApiToken, User


class Command(BaseCommand):
    help = "Prints a new API token for a member."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *, name: str, **_options: Any) -> str:
        member = User.objects.holding(name).filter(is_active=True).first()
        if member is None:
            raise CommandError(f"No member is called {name}.")
        return ApiToken.issue(member, "From the command line", has_second_step=True)
