from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db.models import Manager

from accounts import names
from accounts.models import User
from games.exceptions import ActionError
from games.moderation import tables


class Command(BaseCommand):
    help = "Pauses, resumes or rebuilds a table, or gives a player's seat to a substitute."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("id", help="the table's id, as in its page's address")
        actions = parser.add_subparsers(dest="action", required=True)
        pause = actions.add_parser("pause", help="stop the clock")
        resume = actions.add_parser("resume", help="start the clock, with the time that was left")
        rebuild = actions.add_parser("rebuild", help="replay the moves, to mend what is stored")
        replace = actions.add_parser("replace", help="give a seat to a substitute")
        replace.add_argument("old", help="the name of the player who leaves")
        replace.add_argument("new", help="the name of the substitute")
        for action in (pause, resume, rebuild, replace):
            action.add_argument("--reason", default="", help="why, for the table's log")

    def handle(
        self,
        *,
        id: str,
        action: str,
        old: str = "",
        new: str = "",
        reason: str = "",
        **_options: Any,
    ) -> str:
        try:
            if action == "pause":
                tables.pause_table(None, id, reason)
                return f"Table {id} is paused."
            if action == "resume":
                tables.resume_table(None, id, reason)
                return f"Table {id} is running."
            if action == "rebuild":
                tables.rebuild_table(id, reason)
                return f"Table {id} is rebuilt. If it is paused, it can be resumed."
            leaver, substitute = _find_member(old, User.with_bots), _find_member(new, User.objects)
            tables.replace_player(None, id, leaver, substitute, reason)
            return f"{substitute.username} has the seat of {leaver.username} at table {id}."
        except ActionError as refusal:
            raise CommandError(refusal) from refusal


def _find_member(name: str, among: Manager[User]) -> User:
    by_key = among.filter(name_key=names.make_name_key(name))  # Only this can find a bot.
    member = User.objects.holding(name).first() or by_key.first()
    if member is None:
        raise CommandError(f"No member is called {name}.")
    return member
