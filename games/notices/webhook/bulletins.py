"""Queueing lines for the webhook. While the league has none that works, nothing is queued."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.engine.phrases import Phrase, listed, phrase, who
from games.notices.models import Bulletin, Webhook
from games.tables.models import LogEntry, Table
from games.tables.rendering.sentences import dump_sentence

# Events that a player can bring about at will, and how long the channel is spared a repeat.
REPEATABLE = ("resigned", "stayed", "proposed", "agreed", "declined")
REPEAT_AFTER = timedelta(hours=6)


def announce(key: str, sentence: Phrase, path: str) -> None:
    """League news that anyone may read, with its page. It is posted once for each key."""
    if _list_live_webhooks():
        line = Bulletin(at=timezone.now(), key=key, sentence=dump_sentence(sentence), path=path)
        Bulletin.objects.bulk_create([line], ignore_conflicts=True)


def report_events(table: Table, entries: Sequence[LogEntry]) -> None:
    # An outage is logged at every table at once, and would flood the channel.
    public = [entry for entry in entries if entry.seat is None and entry.kind != "outage"]
    if public and _is_posted(table):
        Bulletin.objects.bulk_create(
            Bulletin(at=entry.at, table=table, sentence=entry.sentence)
            for entry in public
            if not _is_repeat(table, entry)
        )


def introduce_table(table: Table, now: datetime) -> None:
    sentence = phrase("At the table: {players}.", players=listed(map(who, range(table.seats))))
    if _is_posted(table):
        Bulletin.objects.create(at=now, table=table, sentence=sentence.as_json())


def _is_posted(table: Table) -> bool:
    """Not before its deal, since a member can open and cancel any number of tables."""
    is_public = not (table.private or table.is_practice)
    return is_public and table.dealt_at is not None and bool(_list_live_webhooks())


def _is_repeat(table: Table, entry: LogEntry) -> bool:
    if entry.by_rules or entry.kind not in REPEATABLE:
        return False
    recent = Bulletin.objects.filter(table=table, at__gt=entry.at - REPEAT_AFTER)
    return entry.sentence in recent.values_list("sentence", flat=True)


def _list_live_webhooks() -> QuerySet[Webhook, tuple[int]]:
    return Webhook.objects.filter(is_dead=False).values_list("pk")
