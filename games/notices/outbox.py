"""Putting notices into the outbox.

Where a kind covers several subjects, a notice's key is "SUBJECT:REST", and `digest` reads it.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import UTC, datetime, timedelta

from django.db.models import Exists, F, OuterRef, QuerySet
from django.db.models.fields.json import KeyTextTransform
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import User
from games.engine.events import YOU_ARE_OUT, YOU_MISSED, Topic
from games.engine.phrases import Phrase, phrase
from games.engine.registry import MissingRuleset
from games.engine.values import Json
from games.identity.models import NewsPost
from games.notices.models import PROMPTS, TALK, Kind, Notice
from games.sql import run_sql
from games.tables import damage, faults, plugins
from games.tables.models import Host, LogEntry, Occupancy, Pace, Status, Table
from games.tables.rendering.sentences import dump_sentence

# Someone who visits every twelve hours still has one visit between reminder and deadline.
REMINDER_LEAD = timedelta(hours=13)
# A reminder is no use for a deadline that a pause or an extension has put this far after it.
REMINDER_REACH = timedelta(hours=24)
# If a member repeats an action within this time, no new notice is sent.
QUIET_PERIOD = timedelta(hours=6)
MAX_SUBJECT_LENGTH = 48
SETBACKS = {YOU_MISSED: Kind.UPSET, YOU_ARE_OUT: Kind.UPSET}


def notify_players(
    table: Table, seated: Iterable[Occupancy], kind: Kind, key: str, now: datetime
) -> None:
    if table.is_practice:
        return
    sentence = _find_sentence(table, kind, now)
    _store_notices(
        Notice(
            user_id=each.user_id,
            table=table,
            kind=kind,
            key=key,
            sentence=sentence,
            is_secret=kind in PROMPTS,
            created_at=now,
        )
        for each in seated
        if not each.bot_level
    )


def notify_hosts(
    table: Table,
    hosts: Sequence[Host],
    kind: Kind,
    key: str,
    now: datetime,
    task: Phrase | None = None,
) -> None:
    if not hosts:
        return
    sentence = task.as_json() if task else _find_sentence(table, kind, now)
    _store_notices(
        Notice(
            user_id=each.user_id, table=table, kind=kind, key=key, sentence=sentence, created_at=now
        )
        for each in hosts
    )


def notify_sparingly(table: Table, seated: Sequence[Occupancy], key: str, now: datetime) -> None:
    """An interruption that may be repeated. A repeat rewrites its notice, and its mail waits.

    So the site's list is true at once, and the mail that follows a burst tells how it ended.
    """
    earlier = Notice.objects.filter(
        user__in=[each.user_id for each in seated], table=table, kind=Kind.INTERRUPTION, key=key
    )
    earlier.filter(created_at__lte=now - QUIET_PERIOD).delete()
    earlier.update(
        sentence=_find_sentence(table, Kind.INTERRUPTION, now),
        created_at=now,
        is_read=False,
        due_at=Coalesce("due_at", F("sent_at") + QUIET_PERIOD, now),
        attempts=0,
    )
    notify_players(table, seated, Kind.INTERRUPTION, key, now)


def notify_of_events(table: Table, entries: Sequence[LogEntry]) -> None:
    """Tells each player of those events that reach them, and that the ruleset calls news."""
    try:
        topics = {**table.ruleset.newsworthy, **SETBACKS}
    except MissingRuleset:
        return
    news = [entry for entry in entries if entry.kind in topics]
    if not news or table.pace == Pace.LIVE or table.is_practice:
        return
    _store_notices(
        Notice(
            user_id=occupancy.user_id,
            table=table,
            kind=Kind(topic) if isinstance(topic := topics[entry.kind], str) else Kind.GAME,
            key=_make_event_key(entry, topic),
            sentence=entry.sentence,
            is_secret=entry.seat is not None,
            created_at=entry.at,
        )
        for occupancy in _list_people(table.pk)
        for entry in news
        if entry.seat in (None, occupancy.seat)
    )


def list_followers_news(table: Table, entries: Sequence[LogEntry]) -> list[Notice]:
    """Notices for nobody yet: of the reveals among these public events, and of the game's end."""
    ruleset = plugins.find_working(table)
    topics = ruleset.newsworthy if ruleset and table.pace != Pace.LIVE else {}
    news = [
        Notice(
            table=table, kind=topic, key=str(each.pk), sentence=each.sentence, created_at=each.at
        )
        for each in entries
        if (topic := topics.get(each.kind)) in (Kind.REVEAL, Kind.ANSWER)
    ]
    if table.ended_at:
        kind = Kind.RESULT if table.status == Status.FINISHED else Kind.INTERRUPTION
        said = _find_sentence(table, kind, table.ended_at)
        news.append(Notice(table=table, kind=kind, sentence=said, created_at=table.ended_at))
    return news


def notify_followers(since: Mapping[int, datetime], news: Sequence[Notice]) -> None:
    """Each, by id, of what has happened since they began to follow. No count shows how many."""
    _store_notices(
        Notice(
            user_id=user_id,
            table=each.table,
            kind=each.kind,
            key=each.key,
            sentence=each.sentence,
            is_secret=True,
            created_at=each.created_at,
        )
        for user_id, at in since.items()
        for each in news
        if at <= each.created_at
    )


def _make_event_key(entry: LogEntry, topic: str | Topic) -> str:
    has_subject = entry.kind in SETBACKS or isinstance(topic, Topic)
    return f"{entry.kind[:MAX_SUBJECT_LENGTH]}:{entry.pk}" if has_subject else str(entry.pk)


def notify(members: Iterable[User], key: str, sentence: Phrase, path: str) -> None:
    """News that belongs to no table. A member is told once for each key."""
    now, stored = timezone.now(), dump_sentence(sentence)
    _store_notices(
        Notice(user=member, kind=Kind.LEAGUE, key=key, sentence=stored, path=path, created_at=now)
        for member in members
    )


def notify_of_news(members: Iterable[User], post: NewsPost) -> None:
    """Each notice holds only the title. Its mail reads the post as it then stands."""
    about = {
        "kind": Kind.NEWS,
        "key": NewsPost.make_key(post.pk),
        "sentence": phrase("{title}", title=post.title).as_json(),
        "path": post.get_absolute_url(),
        "created_at": timezone.now(),
    }
    _store_notices(Notice(user=member, **about) for member in members)


def withdraw_notices(members: Collection[int], key: str) -> None:
    Notice.objects.filter(user__in=members, table=None, key=key).delete()


def notify_of_post(
    table: Table, members: Collection[int], kind: Kind, room: str, sentence: Phrase, path: str
) -> None:
    """Tells each member, by id, once until they have read the room or a quiet period has passed."""
    if not members:
        return
    now, stored = timezone.now(), sentence.as_json()
    told = Notice.objects.filter(user__in=members, table=table, kind=kind, key=room)
    told.filter(created_at__lte=now - QUIET_PERIOD).delete()
    about = {"table": table, "kind": kind, "key": room, "sentence": stored, "path": path}
    _store_notices(
        Notice(user_id=member, is_secret=True, created_at=now, **about) for member in members
    )


def withdraw_talk_notices(user_id: int, table_id: str, room: str) -> None:
    """Every post and every reading calls this, and there is seldom one, so it asks in SQL first."""
    if found := run_sql(
        "SELECT id FROM notices_notice "
        "WHERE user_id = %s AND table_id = %s AND kind IN (%s, %s) AND key = %s",
        *(user_id, table_id, *map(str, TALK), room),
    ):
        Notice.objects.filter(pk__in=[pk for (pk,) in found]).delete()


def prompt_players() -> None:
    """One "your move" a phase, for each player with something to do."""
    for occupancy in _skip_damaged(_list_owing().filter(~Exists(_list_told(Kind.MOVE)))):
        # It takes the time of the step that caused it, so the inbox shows both as one item.
        since = max(occupancy.table.running_since or occupancy.joined_at, occupancy.joined_at)
        notify_players(occupancy.table, [occupancy], Kind.MOVE, vars(occupancy)["key"], since)


def remind_players() -> None:
    """One reminder for each deadline that a player would miss."""
    now = timezone.now()
    reminded = _list_told(Kind.REMINDER).filter(
        created_at__gte=OuterRef("table__deadline") - REMINDER_REACH
    )
    near = _list_owing().filter(table__deadline__range=(now, now + REMINDER_LEAD))
    for occupancy in _skip_damaged(near.filter(~Exists(reminded))):
        table = occupancy.table
        assert table.deadline is not None
        earlier = Notice.objects.filter(user=occupancy.user_id, table=table, kind=Kind.REMINDER)
        earlier.filter(created_at__lt=table.deadline - REMINDER_REACH).delete()
        notify_players(table, [occupancy], Kind.REMINDER, vars(occupancy)["key"], now)


def list_unsent() -> QuerySet[Notice]:
    """Mail that waits, without secret notices, whose count would show who has not moved."""
    # SQLite reads a range from the index, but for "not null" it reads every notice.
    return Notice.objects.filter(due_at__gt=datetime.fromtimestamp(0, UTC), is_secret=False)


def _find_sentence(table: Table, kind: Kind, now: datetime) -> Json | None:
    """What the site's list says beneath the headline."""
    if kind in (Kind.RESULT, Kind.INTERRUPTION):
        announced = LogEntry.objects.filter(table=table, seat=None, at=now).order_by("pk")
        return announced.values_list("sentence", flat=True).last()
    phase = table.phase
    if phase and kind == Kind.DEAL:
        said = phrase(
            "{phase}. The deal’s fingerprint is {sha}.", phase=phase.title, sha=table.fingerprint
        )
        return said.as_json()
    return (phase.task if kind in PROMPTS else phase.title).as_json() if phase else None


def _store_notices(notices: Iterable[Notice]) -> None:
    new = [*notices]
    for notice in new:
        notice.due_at = notice.created_at
    Notice.objects.bulk_create(new, ignore_conflicts=True)


def _list_people(table_id: str) -> QuerySet[Occupancy]:
    return Occupancy.objects.filter(table=table_id, left_at=None, bot_level="").order_by("pk")


def _list_owing() -> QuerySet[Occupancy]:
    return (
        Occupancy.objects.filter(todo=True, table__status=Status.RUNNING, user__is_active=True)
        .exclude(table__pace=Pace.LIVE)
        .exclude(table__is_practice=True)
        .annotate(key=KeyTextTransform("key", "table__stored_phase"))
        .select_related("table")
    )


def _skip_damaged(owing: QuerySet[Occupancy]) -> list[Occupancy]:
    """Nobody can move in a phase that cannot be read, so its clock stops."""
    damaged = {each.table_id for each in owing if damage.read_phase(each.table) is None}
    for table_id in sorted(damaged):
        faults.pause_for_fault(table_id, faults.DamagedPhase.__name__)
    return [each for each in owing if each.table_id not in damaged]


def _list_told(kind: Kind) -> QuerySet[Notice]:
    return Notice.objects.filter(
        user=OuterRef("user"), table=OuterRef("table"), kind=kind, key=OuterRef("key")
    )
