"""Words that the channels share."""

from collections.abc import Collection, Iterable, Iterator

from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.phrases import Gambler, Part, Phrase
from games.notices.models import Kind
from games.tables.models import Table
from games.tables.sitters import Sitter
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


def named_in(phrases: Iterable[Phrase]) -> list[Sitter]:
    """The members whom league news names, as a voice wants them."""
    numbers = {number for phrase in phrases for number in _gamblers(phrase)}
    return [
        Sitter(user.username, user.gambler_number, None, user.date_joined, False)
        for user in User.objects.filter(gambler_number__in=numbers)
    ]


def _gamblers(part: Part) -> Iterator[int]:
    if isinstance(part, Gambler):
        yield part.number
    elif isinstance(part, Phrase):
        for inner in part.parts.values():
            yield from _gamblers(inner)
