"""What a player has seen of a table's log, what is news to them, and a line for the home page."""

import json
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from django.db import connection
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe

from accounts.models import User
from games.engine.events import YOU_ARE_OUT, YOU_MISSED
from games.engine.phrases import phrase
from games.engine.registry import MissingRuleset
from games.sql import run_sql
from games.tables.models import HOSTS_SEAT, Host, Occupancy
from games.tables.rendering.sentences import HtmlRenderer, load_sentences
from games.tables.sight import VisibleEvent, VisibleTable

# An open page shows an event well within this time, so whoever took longer had left the table.
AWAY = timedelta(minutes=2)
# The news stays this long if nothing else happens, so that a reload does not wipe it.
ONE_VISIT = timedelta(minutes=20)
REVEAL_WAITS = phrase("A reveal is waiting for you.")


def get_visitor(sight: VisibleTable) -> Occupancy | Host | None:
    """The row that records what the viewer has seen. A spectator has none."""
    return sight.mine if sight.is_seated else sight.hosting


def count_old_news(sight: VisibleTable) -> int:
    """How many of the log's first events can be news no longer."""
    visitor = get_visitor(sight)
    if visitor is None:
        return len(sight.event_kinds)
    is_same_visit = visitor.seen_at is not None and timezone.now() - visitor.seen_at < ONE_VISIT
    return visitor.seen_before if is_same_visit else visitor.seen


def record_visit(sight: VisibleTable, events: Sequence[VisibleEvent]) -> list[VisibleEvent]:
    """Notes that the viewer has seen the whole log, and gives what happened while they were away.

    `events` must hold all that follow the old news. Nothing is written unless the log or the
    phase has changed.
    """
    visitor, now, count = get_visitor(sight), timezone.now(), len(sight.event_kinds)
    if visitor is None:
        return []
    old, since = count_old_news(sight), sight.table.running_since
    events = [event for event in events if not (sight.mine and event.at < sight.mine.joined_at)]
    if unseen := [event for event in events if event.number > visitor.seen]:
        old = visitor.seen if now - unseen[0].at >= AWAY else count
    # A new phase may bring no event, but this look has still answered its notices.
    if visitor.seen != count or (since and (visitor.seen_at is None or visitor.seen_at < since)):
        run_sql(
            f"UPDATE {visitor._meta.db_table} SET seen = %s, seen_before = %s, seen_at = %s "
            "WHERE id = %s",
            count,
            old,
            connection.ops.adapt_datetimefield_value(now),
            visitor.pk,
        )
    return [event for event in events if event.number > old]


def mark_watched(user: User, table_id: str, through: int) -> None:
    """The moments up to this number have been played, and are not played again on any device."""
    own = "table_id = %s AND user_id = %s AND watched < %s"
    update = f"UPDATE tables_occupancy SET watched = %s WHERE {own}"
    run_sql(update, through, table_id, user.pk, through)


class _Entry(NamedTuple):
    kind: str
    is_private: bool
    is_unseen: bool
    sentence: str


def write_headlines(user_id: int, sights: Sequence[VisibleTable]) -> dict[str, SafeString]:
    """By table, what matters most of all that the player has not seen, or else of the last step."""
    by_id = {sight.table.pk: sight for sight in sights if sight.table.dealt_at}
    found = _read_latest(user_id, [*by_id]) if by_id else {}
    stored = [_choose_headline(by_id[table_id], entries) for table_id, entries in found.items()]
    known = [sitter for sight in sights for sitter in sight.sitters]
    sentences, others = load_sentences(stored, "a table's log", known)
    return {
        table_id: mark_safe(HtmlRenderer(by_id[table_id].sitters, others=others).say(sentence))
        for table_id, sentence in zip(found, sentences, strict=True)
    }


def _read_latest(user_id: int, table_ids: Sequence[str]) -> dict[str, list[_Entry]]:
    """Newest first. In SQL, since the home page is the busiest of the lists."""
    marks = ", ".join(["%s"] * len(table_ids))
    own = f"user_id = %s AND left_at IS NULL AND table_id IN ({marks})"
    rows = run_sql(
        "SELECT o.table_id, e.kind, e.seat IS NOT NULL, o.seen_at IS NULL OR e.at > o.seen_at, "
        "CAST(e.sentence AS TEXT) FROM ("
        f"SELECT table_id, seat, seen_at FROM tables_occupancy WHERE {own} UNION ALL "
        f"SELECT table_id, {HOSTS_SEAT}, seen_at FROM tables_host WHERE {own}) o "
        "JOIN tables_logentry newest ON newest.id = (SELECT MAX(id) FROM tables_logentry "
        "WHERE table_id = o.table_id AND (seat IS NULL OR seat = o.seat)) "
        "JOIN tables_logentry e ON e.table_id = o.table_id AND (e.seat IS NULL OR e.seat = o.seat) "
        "AND (e.at = newest.at OR o.seen_at IS NULL OR e.at > o.seen_at) ORDER BY e.id DESC",
        *[user_id, *table_ids] * 2,
    )
    found = defaultdict(list)
    for table_id, *entry in rows:
        found[table_id].append(_Entry(*entry))
    return found


def _choose_headline(sight: VisibleTable, entries: Sequence[_Entry]) -> object:
    """As it is stored. A reveal that they have yet to watch is not given away."""
    topics = {}
    with suppress(MissingRuleset):
        topics = {**sight.table.ruleset.newsworthy}
    if any(entry.is_unseen and topics.get(entry.kind) == "reveal" for entry in entries):
        return REVEAL_WAITS.as_json()
    if sight.table.ended_at:
        entries = [entry for entry in entries if not entry.is_private][:1] or entries
    chosen = max(
        entries,
        key=lambda entry: (
            entry.kind == YOU_ARE_OUT,
            entry.kind == YOU_MISSED,
            entry.kind in topics and entry.is_private,
            entry.kind in topics,
            entry.is_private,
        ),
    )
    return json.loads(chosen.sentence)
