from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from accounts.models import User
from games.exceptions import ActionError
from league.sign_in.resetting import reset_second_step


class Command(BaseCommand):
    help = "Removes the passkeys and one-time codes of a member who has lost them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *, name: str, **_options: Any) -> str:
        member = User.objects.holding(name).filter(is_active=True).first()
        if member is None:
            raise CommandError(f"No member is called {name}.")
        try:
            reset_second_step(None, member)
        except ActionError as refusal:
            raise CommandError(str(refusal)) from None
        return f"{member.username} can now sign in without a second step."
