"""Queueing lines for the webhook. While the league has none that works, nothing is queued."""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone

from database.compiled import compiled
from games.engine.phrases import Phrase, _, listed, who
from games.notices.models import Bulletin, Webhook
from games.tables.models import LogEntry, Table


def announce(key: str, sentence: Phrase, path: str) -> None:
    """League news that anyone may read, with its page. It is posted once for each key."""
    _queue([Bulletin(at=timezone.now(), key=key, sentence=sentence.as_json(), path=path)])


def report(table: Table, entries: Sequence[LogEntry]) -> None:
    # An outage is logged at every table at once, and would flood the channel.
    public = [entry for entry in entries if entry.seat is None and entry.kind != "outage"]
    if not (table.private or table.is_practice):
        _queue([Bulletin(at=entry.at, table=table, sentence=entry.sentence) for entry in public])


def introduce(table: Table, now: datetime) -> None:
    sentence = _("At the table: {players}.", players=listed(map(who, range(table.seats))))
    if not (table.private or table.is_practice):
        _queue([Bulletin(at=now, table=table, sentence=sentence.as_json())])


@compiled
def _living_webhooks() -> QuerySet[Webhook, tuple[int]]:
    return Webhook.objects.filter(is_dead=False).values_list("pk")


def _queue(bulletins: list[Bulletin]) -> None:
    if bulletins and _living_webhooks():
        Bulletin.objects.bulk_create(bulletins, ignore_conflicts=True)
