"""Words that the channels share."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from games.engine.events import YOU_ARE_OUT, YOU_MISSED
from games.notices.models import Kind, Notice
from games.tables.hooks import Change
from games.tables.models import Table
from games.tables.speech import TextVoice


def name_of(table: Table) -> str:
    return f"{TextVoice().say(table.title)} {table.nickname}"


def headline(table: Table, what: str) -> str:
    return _("%(table)s: %(news)s") % {"table": name_of(table), "news": what}


def get_subject(notice: Notice) -> str:
    """Its kind, unless its key names something narrower."""
    subject, colon, _rest = notice.key.partition(":")
    is_narrowed = notice.kind in (Kind.INTERRUPTION, Kind.UPSET) and subject and colon
    return subject if is_narrowed else notice.kind


def gist(subjects: Collection[str]) -> str:
    """The subject that matters most, in words. It shows no card, so a stranger may read it."""
    gists = {
        Change.SEAT_LOST: _("your seat has passed to a substitute"),
        Kind.RESULT: _("the result"),
        YOU_ARE_OUT: _("you are out"),
        Kind.DEAL: _("the cards are dealt"),
        Kind.UPSET: _("check your move"),
        Kind.REMINDER: _("a deadline is near"),
        Change.PAUSE_PROPOSED: _("a pause is proposed"),
        Change.PLAY_ON_PROPOSED: _("play on early?"),
        Change.DECLINED: _("the proposal is dropped"),
        Kind.MOVE: _("your move"),
        YOU_MISSED: _("you missed a deadline"),
        Kind.REVEAL: _("the reveal"),
        Kind.ANSWER: _("an answer"),
        Kind.PHASE: _("a new phase"),
        Change.SUBSTITUTE: _("a substitute sits down"),
        Change.RESIGNATION: _("news of a resignation"),
        Change.NEW_HOST: _("you are the host"),
    }
    return next((gists[each] for each in gists if each in subjects), _("news from the table"))


def describe_void(table: Table) -> str:
    return _("the game is void") if table.dealt_at else _("the table is cancelled")
