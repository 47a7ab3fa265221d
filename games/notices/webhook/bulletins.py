"""Queueing lines for the webhook. While the league has none that works, nothing is queued."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.utils import timezone

from games.engine.phrases import Phrase, listed, phrase, who
from games.notices.models import Bulletin, Webhook
from games.notices.webhook import mentions
from games.tables.models import LogEntry, Pace, Table
from games.tables.rendering.sentences import dump_sentence

# Events that a player can bring about at will, and how long the channel is spared a repeat.
REPEATABLE = ("resigned", "stayed", "proposed", "agreed", "declined")
REPEAT_AFTER = timedelta(hours=6)


def announce(key: str, sentence: Phrase, path: str) -> None:
    """League news that anyone may read, with its page. It is posted once for each key."""
    if Webhook.objects.filter(is_dead=False).exists():
        line = Bulletin(at=timezone.now(), key=key, sentence=dump_sentence(sentence), path=path)
        Bulletin.objects.bulk_create([line], ignore_conflicts=True)


def withdraw(key: str) -> None:
    """If it has not been posted yet, it never is."""
    Bulletin.objects.filter(key=key).delete()


def report_events(table: Table, entries: Sequence[LogEntry]) -> None:
    # An outage is logged at every table at once, and would flood the channel.
    public = [entry for entry in entries if entry.seat is None and entry.kind != "outage"]
    if not (public and (hook := _find_webhook(table))):
        return
    if hook.posts != Webhook.Posts.ALL:  # It must still hear that a result no longer stands.
        public = [entry for entry in public if entry.kind == "voided" and table.stored_result]
    Bulletin.objects.bulk_create(
        Bulletin(at=entry.at, table=table, sentence=entry.sentence)
        for entry in public
        if not _is_repeat(table, entry)
    )


def introduce_table(table: Table, now: datetime) -> None:
    sentence = phrase("At the table: {players}.", players=listed(map(who, range(table.seats))))
    if hook := _find_webhook(table):
        if hook.posts == Webhook.Posts.ALL:
            Bulletin.objects.create(at=now, table=table, sentence=sentence.as_json())
        _queue_mentions(hook, table, now)


def report_phase(table: Table, now: datetime) -> None:
    # A live table's phases last seconds, and its players are there. They heard of the deal.
    if table.pace != Pace.LIVE and (hook := _find_webhook(table)):
        _queue_mentions(hook, table, now)


def report_result(table: Table, now: datetime) -> None:
    """For a channel that has not had the game's own account of its end."""
    hook, result = _find_webhook(table), table.result
    if hook is None or hook.posts == Webhook.Posts.ALL or result is None:
        return
    ranked = sorted(range(len(result.places)), key=result.places.__getitem__)
    said = [
        phrase("The game is won by {players}.", players=listed(map(who, result.winners)))
        if result.winners
        else phrase("The game is over, and nobody wins.")
    ]
    if not result.side:
        places = (phrase("{player} ({n})", player=who(at), n=result.places[at]) for at in ranked)
        said.append(phrase("Places: {places}.", places=listed(places)))
    Bulletin.objects.bulk_create(
        Bulletin(at=now, table=table, sentence=each.as_json()) for each in said
    )


def _queue_mentions(hook: Webhook, table: Table, now: datetime) -> None:
    phase = table.phase
    if phase is None or table.waits_for_host or not mentions.are_posted(hook):
        return
    if mentions.list_mentioned(table, phase.key):
        sentence = phrase("Now open: {phase}", phase=phase.title).as_json()
        Bulletin.objects.create(at=now, table=table, sentence=sentence, phase=phase.key)


def _find_webhook(table: Table) -> Webhook | None:
    """None before its deal, since a member can open and cancel any number of tables."""
    if table.private or table.is_practice or table.dealt_at is None:
        return None
    return Webhook.objects.filter(is_dead=False).first()


def _is_repeat(table: Table, entry: LogEntry) -> bool:
    if entry.by_rules or entry.kind not in REPEATABLE:
        return False
    recent = Bulletin.objects.filter(table=table, at__gt=entry.at - REPEAT_AFTER)
    return entry.sentence in recent.values_list("sentence", flat=True)
