from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from accounts.models import User
from games.tables import pausing, substitution
from games.tables.refusals import Refusal


class Command(BaseCommand):
    help = "Pauses or resumes a table, or gives a player's seat to a substitute."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("id", help="the table's id, as in its page's address")
        actions = parser.add_subparsers(dest="action", required=True)
        actions.add_parser("pause", help="stop the clock")
        actions.add_parser("resume", help="start the clock, with the time that was left")
        replace = actions.add_parser("replace", help="give a seat to a substitute")
        replace.add_argument("old", help="the name of the player who leaves")
        replace.add_argument("new", help="the name of the substitute")

    def handle(self, *, id: str, action: str, old: str = "", new: str = "", **_options: Any) -> str:
        try:
            if action == "pause":
                pausing.pause(id)
                return f"Table {id} is paused."
            if action == "resume":
                pausing.resume(id)
                return f"Table {id} is running."
            leaver, substitute = _member(old), _member(new)
            substitution.replace(id, leaver, substitute)
            return f"{substitute.username} has the seat of {leaver.username} at table {id}."
        except Refusal as refusal:
            raise CommandError(refusal) from refusal


def _member(name: str) -> User:
    member = User.objects.holding(name).first()
    if member is None:
        raise CommandError(f"No member is called {name}.")
    return member
