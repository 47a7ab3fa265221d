"""Words that the channels share."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from games.notices.models import Kind
from games.tables.models import Table
from games.tables.speech import TextVoice


def name_of(table: Table) -> str:
    return f"{TextVoice().say(table.title)} {table.nickname}"


def headline(table: Table, what: str) -> str:
    return _("%(table)s: %(news)s") % {"table": name_of(table), "news": what}


def gist(kinds: Collection[str]) -> str:
    """Several topics as the one that matters most. It shows no card, so a stranger may read it."""
    gists = {
        Kind.RESULT: _("the result"),
        Kind.DEAL: _("the cards are dealt"),
        Kind.UPSET: _("check your move"),
        Kind.REMINDER: _("a deadline is near"),
        Kind.MOVE: _("your move"),
        Kind.REVEAL: _("the reveal"),
        Kind.ANSWER: _("an answer"),
        Kind.PHASE: _("a new phase"),
    }
    return next((gists[kind] for kind in gists if kind in kinds), _("news from the table"))
