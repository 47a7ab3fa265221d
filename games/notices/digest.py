"""What a member wants by each channel, as one piece of news made only from what they may see."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.events import YOU_ARE_OUT, YOU_MISSED, Topic
from games.identity.models import NewsPost
from games.notices.models import PROMPTS, TALK, Channel, Kind, Mute, Notice
from games.notices.outbox import REMINDER_REACH
from games.tables import access, plugins
from games.tables.hooks import Change
from games.tables.models import Pace, Status, Table
from games.tables.rendering.names import name_table
from games.tables.rendering.sentences import TextRenderer
from games.tables.sight import VisibleEvent, VisibleTable


@dataclass(frozen=True)
class News:
    """What one table has to tell."""

    sight: VisibleTable
    notices: list[Notice]

    @property
    def headline(self) -> str:
        sight, table = self.sight, self.sight.table
        subjects = {get_subject(notice) for notice in self.notices}
        # Notices about seats and proposals are listed apart from "your move" and pauses.
        is_about_play = not subjects <= {*Change} - {Change.CLOCK}
        if self.is_only_talk:
            what = summarise_kinds(subjects)
        elif not (sight.is_seated or sight.is_host or sight.spectator):
            what = summarise_kinds([Change.SEAT_LOST])
        elif table.status == Status.VOID:
            what = describe_void(table)
        elif table.result:
            what = summarise_kinds([Kind.RESULT])
        elif is_about_play and table.status == Status.PAUSED and not sight.owes_answer:
            what = _("paused")
        else:
            is_owed = is_about_play and sight.todo
            what = summarise_kinds(subjects | {Kind.MOVE} if is_owed else subjects, self.notices)
        return make_headline(table, what)

    @property
    def tells_of_talk(self) -> bool:
        return any(notice.kind in TALK for notice in self.notices)

    @property
    def is_only_talk(self) -> bool:
        return all(notice.kind in TALK for notice in self.notices)

    @property
    def path(self) -> str:
        """The room's, if all the news is of one room."""
        paths = {notice.path for notice in self.notices}
        return (paths.pop() if len(paths) == 1 else "") or self.sight.table.get_absolute_url()

    @property
    def tells_of_deal(self) -> bool:
        return any(notice.kind == Kind.DEAL for notice in self.notices)

    @property
    def events(self) -> list[VisibleEvent]:
        since = min(notice.created_at for notice in self.notices)
        return [event for event in self.sight.events() if event.at >= since]


@dataclass(frozen=True)
class Digest:
    tables: list[News]
    league: list[Notice]
    posts: dict[Notice, NewsPost] = field(default_factory=dict)

    @property
    def notices(self) -> list[Notice]:
        at_tables = [notice for news in self.tables for notice in news.notices]
        return [*at_tables, *self.league, *self.posts]

    @property
    def headline(self) -> str:
        if len(self.posts) == len(self.notices) == 1:
            return next(iter(self.posts.values())).title
        if not self.tables:
            return _("News from the league")
        if len(self.tables) == 1:
            return self.tables[0].headline
        return _("News from %d tables") % len(self.tables)

    @property
    def deadline(self) -> datetime | None:
        """The earliest deadline of the tables that wait for the reader."""
        owed = [news.sight for news in self.tables if news.sight.todo]
        return min((sight.deadline for sight in owed if sight.deadline), default=None)


def build_digest(user: User, channel: Channel, notices: Sequence[Notice]) -> Digest:
    """Leaves out what has gone stale, and what the member does not want by this channel."""
    kinds = list_wanted_kinds(user, channel) if user.is_active else []
    wanted = [notice for notice in notices if notice.kind in kinds]
    sights = access.get_visible_tables(
        user, dict.fromkeys(each.table for each in wanted if each.table)
    )
    tables = [News(sight, [each for each in wanted if _is_fresh(each, sight)]) for sight in sights]
    league = [notice for notice in wanted if notice.table is None and notice.kind != Kind.NEWS]
    return Digest([news for news in tables if news.notices], league, _fetch_posts(wanted))


def _fetch_posts(notices: Sequence[Notice]) -> dict[Notice, NewsPost]:
    """Without those that have been removed."""
    ids = {each: NewsPost.read_key(each.key) for each in notices if each.kind == Kind.NEWS}
    posts = NewsPost.objects.select_related("author").in_bulk([*ids.values()])
    return {notice: posts[pk] for notice, pk in ids.items() if pk in posts}


def _is_fresh(notice: Notice, sight: VisibleTable) -> bool:
    table = sight.table
    if notice.table_id != table.pk:
        return False
    if notice.kind in TALK or sight.spectator:
        return True
    subject = get_subject(notice)
    if not (sight.is_seated or sight.is_host):
        return subject == Change.SEAT_LOST
    if subject in (Change.PAUSE_PROPOSED, Change.PLAY_ON_PROPOSED):
        return sight.owes_answer
    is_this_phase = table.phase is not None and table.phase.key == notice.key
    if notice.kind == Kind.PHASE:
        # A live phase is over before its news would be read.
        return is_this_phase and table.pace != Pace.LIVE
    if notice.kind not in PROMPTS:
        return True
    if sight.is_host:
        return is_this_phase and sight.todo
    if not (is_this_phase and sight.todo and sight.deadline and timezone.now() < sight.deadline):
        return False
    return notice.kind == Kind.MOVE or sight.deadline <= notice.created_at + REMINDER_REACH


def make_headline(table: Table, what: str) -> str:
    return _("%(table)s: %(news)s") % {"table": name_table(table), "news": what}


def get_subject(notice: Notice) -> str:
    """The notice's subject: the prefix of its key if that names one, or else its kind."""
    if notice.kind == Kind.REMINDER and notice.table and notice.table.waits_for_host:
        return Kind.MOVE  # No deadline is near.
    subject, colon, _rest = notice.key.partition(":")
    is_narrowed = notice.kind in (Kind.INTERRUPTION, Kind.UPSET) and subject and colon
    return subject if is_narrowed else notice.kind


def summarise_kinds(subjects: Collection[str], notices: Sequence[Notice] = ()) -> str:
    """The subject that matters most, in words. It shows no card, so a stranger may read it."""
    gists: dict[str, str] = {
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
        Kind.GAME: next(filter(None, map(_find_gist, notices)), _("news from the table")),
        Kind.PHASE: _("a new phase"),
        Change.SUBSTITUTE: _("a substitute sits down"),
        Change.RESIGNATION: _("news of a resignation"),
        Change.NEW_HOST: _("you are the host"),
        # The same words for both, since even to have a private room can be a secret.
        **dict.fromkeys(TALK, _("a post for you")),
        Change.HANDED_OVER: _("a new host"),
    }
    return next((gists[each] for each in gists if each in subjects), _("news from the table"))


def _find_gist(notice: Notice) -> str | None:
    """What the ruleset calls a topic of its own."""
    table = notice.table if notice.kind == Kind.GAME else None
    ruleset = plugins.find_working(table) if table else None
    topic = ruleset.newsworthy.get(notice.key.rpartition(":")[0]) if ruleset else None
    return TextRenderer().say(topic.gist) if isinstance(topic, Topic) else None


def describe_void(table: Table) -> str:
    return _("the game is void") if table.dealt_at else _("the table is cancelled")


def list_wanted_kinds(user: User, channel: Channel) -> list[Kind]:
    muted = {*Mute.objects.filter(user=user, channel=channel).values_list("kind", flat=True)}
    return [kind for kind in Kind if kind not in muted]


def set_wanted_kinds(user: User, channel: Channel, kinds: Collection[str]) -> None:
    with transaction.atomic():
        Mute.objects.filter(user=user, channel=channel).delete()
        Mute.objects.bulk_create(
            (Mute(user=user, channel=channel, kind=kind) for kind in Kind if kind not in kinds),
            ignore_conflicts=True,
        )
