"""Notices on the site. Those of one table and one moment are one item."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.fields.json import KeyTextTransform
from django.http import HttpRequest
from django.utils import timezone
from django.utils.functional import SimpleLazyObject
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from accounts.models import Someone, User
from games.engine.phrases import Phrase
from games.notices import digest
from games.notices.models import PROMPTS, Channel, Kind, Mute, Notice
from games.notices.outbox import REMINDER_LEAD
from games.sql import run_sql
from games.tables import access
from games.tables.models import Occupancy, Pace, Status
from games.tables.rendering.sentences import HtmlRenderer, load_sentences
from games.tables.sight import VisibleTable
from games.tables.sitters import Sitter


@dataclass(frozen=True)
class Item:
    at: datetime
    headline: str
    path: str
    sentences: list[SafeString]
    is_unread: bool


def add_unread_count(request: HttpRequest) -> dict[str, Any]:
    """`unread_notices`, a number, which costs a query only on a page that shows it."""
    return {"unread_notices": SimpleLazyObject(lambda: count_unread(request.user))}


def count_unread(user: Someone) -> int:
    """The unread items among those that `_list_shown` gives. In SQL, since every page counts."""
    if not user.is_authenticated:
        return 0
    rows = run_sql(
        "SELECT n.created_at, n.table_id, n.path, n.kind, n.key, "
        "CASE WHEN (o.todo OR t.deadline IS NULL) AND t.status = %s "
        "THEN CAST(t.stored_phase AS TEXT) END "
        "FROM notices_notice n LEFT JOIN tables_table t ON t.id = n.table_id "
        "LEFT JOIN tables_occupancy o ON o.table_id = n.table_id AND o.user_id = n.user_id "
        "WHERE n.user_id = %s AND NOT n.is_read "
        "AND (o.seen_at IS NULL OR o.seen_at <= n.created_at) "
        "AND NOT (n.kind = %s AND COALESCE(t.pace, '') = %s) AND n.kind NOT IN "
        "(SELECT kind FROM notices_mute WHERE user_id = %s AND channel = %s)",
        *(Status.RUNNING.value, user.pk, Kind.PHASE.value, Pace.LIVE.value),
        *(user.pk, Channel.SITE.value),
    )
    shown = (row for *row, kind, key, owed in rows if kind not in PROMPTS or _has_key(owed, key))
    return len({*map(tuple, shown)})


def mark_reminder_read(sight: VisibleTable) -> None:
    """Of a table's notices, only this one comes with no change that a look would record."""
    if sight.mine and sight.todo and sight.deadline:
        if sight.deadline - timezone.now() > REMINDER_LEAD or sight.table.pace == Pace.LIVE:
            return
        unread = Notice.objects.filter(
            user=sight.mine.user_id, table=sight.table, kind=Kind.REMINDER, is_read=False
        )
        if unread.exists():
            unread.update(is_read=True)


def list_moments(user: User) -> QuerySet[Any]:
    """One row for each item of the inbox, newest first."""
    return _group_by_moment(_list_shown(user.pk)).order_by("-created_at", "table", "path")


def read_items(user: User, rows: Sequence[tuple[datetime, str | None, str]]) -> list[Item]:
    """The items for some rows of `list_moments`, which from now on count as read."""
    shown = _list_shown(user.pk).filter(created_at__in=[row[0] for row in rows])
    found = defaultdict(list)
    for notice in shown.annotate(was_unread=F("is_unread")).select_related("table").order_by("pk"):
        found[notice.created_at, notice.table_id, notice.path].append(notice)
    groups = [found[row] for row in rows if row in found]
    notices = [notice for group in groups for notice in group]
    sights = access.get_visible_tables(user, {notice.table for notice in notices if notice.table})
    sitters: dict[str | None, Sequence[Sitter]] = {each.table.pk: each.sitters for each in sights}
    worded = [notice for notice in notices if notice.sentence]
    sentences, names = load_sentences((notice.sentence for notice in worded), "a notice")
    said = dict(zip(worded, sentences, strict=True))
    Notice.objects.filter(pk__in=[each.pk for each in notices if not each.is_read]).update(
        is_read=True
    )
    return [_build_item(group, sitters.get(group[0].table_id, ()), said, names) for group in groups]


def _build_item(
    notices: list[Notice],
    sitters: Sequence[Sitter],
    sentences: Mapping[Notice, Phrase],
    names: Mapping[int, str],
) -> Item:
    first, table = notices[0], notices[0].table
    renderer = HtmlRenderer(sitters, first.created_at, names)
    # Only a game that was cancelled or cut short ends without a result.
    if table and first.created_at == table.ended_at and table.stored_result is None:
        gist = digest.describe_void(table)
    else:
        gist = digest.summarise_kinds({digest.get_subject(notice) for notice in notices}, notices)
    said = dict.fromkeys(renderer.say(sentences[each]) for each in notices if each in sentences)
    return Item(
        first.created_at,
        digest.make_headline(table, gist) if table else _("News from the league"),
        table.get_absolute_url() if table and not first.path else first.path,
        [mark_safe(sentence) for sentence in said],
        any(vars(notice)["was_unread"] for notice in notices),
    )


def _group_by_moment(notices: QuerySet[Notice]) -> QuerySet[Any]:
    return notices.values_list("created_at", "table", "path").distinct()


def _has_key(stored_phase: str | None, key: str) -> bool:
    phase = json.loads(stored_phase or "null")
    return isinstance(phase, dict) and phase.get("key") == key


def _list_shown(user_id: int) -> QuerySet[Any]:
    muted = Mute.objects.filter(user=user_id, channel=Channel.SITE, kind=OuterRef("kind"))
    occupancy = Occupancy.objects.filter(user=user_id, table=OuterRef("table"))
    # With no deadline a phase waits for the hosts, and only they are prompted in it.
    is_owed = Q(Exists(occupancy.filter(todo=True))) | Q(table__deadline=None)
    still_owed = Q(is_owed, key=F("phase"), table__status=Status.RUNNING)
    # Whoever has looked at the table since has seen its news.
    has_looked = Exists(occupancy.filter(seen_at__gt=OuterRef("created_at")))
    return (
        Notice.objects.filter(~Exists(muted), user=user_id)
        .alias(phase=KeyTextTransform("key", "table__stored_phase"))
        .alias(is_unread=Q(~has_looked, is_read=False))
        .filter(~Q(kind__in=PROMPTS) | still_owed)
        .exclude(kind=Kind.PHASE, table__pace=Pace.LIVE)
    )
