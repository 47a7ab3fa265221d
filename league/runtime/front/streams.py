"""The open streams of one process. Each says only that its viewer's token has changed."""

import asyncio
import resource
from collections import Counter
from collections.abc import Collection, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic

from django.db import connection
from django.utils.translation import gettext as _

from games.exceptions import RateLimited
from games.sql import run_sql
from games.tables import revisions
from games.tables.revisions import Counts, Revisions
from league.common import streams
from league.common.streams import Follower
from league.runtime.front.exchange import Exchange

MAX_STREAMS = 4000
MAX_FOR_A_MEMBER = 100
MAX_FOR_AN_ADDRESS = 1000
# Often enough for any proxy to keep the connection, and for a dead one to be noticed.
SECONDS_BETWEEN_PINGS = 25
# Access is also checked before every event.
SECONDS_BETWEEN_CHECKS = 20
OPENING = b"retry: 2000\n\n"
PING = b":\n\n"


@dataclass(eq=False)
class Stream:
    follower: Follower
    counts: Counts | None = None
    is_over: bool = False
    news: asyncio.Event = field(default_factory=asyncio.Event)

    def end(self) -> None:
        self.is_over = True
        self.news.set()


Changes = dict[Stream, Counts | None]
"""Each stream's new counts, or None if it has to end."""


class Streams:
    def __init__(self) -> None:
        self.open: set[Stream] = set()
        self._owners = Counter[Hashable]()
        self._is_stopping = False
        # Most of the connections that the system allows are left for requests.
        files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
        self._most = min(MAX_STREAMS, files // 3) if files > 0 else MAX_STREAMS
        self._pinged_at = monotonic()

    def require_room(self, follower: Follower, address: str) -> None:
        most = MAX_FOR_A_MEMBER if follower.user_id else MAX_FOR_AN_ADDRESS
        if self._owners[follower.user_id or address] >= most or len(self.open) >= self._most:
            raise RateLimited(
                _("Too many streams are open. Close one, or read the table now and then."),
                "too_many_streams",
            )

    async def keep(self, exchange: Exchange, follower: Follower, address: str) -> None:
        """A reader who falls behind is sent only the latest token."""
        stream, owner = Stream(follower, is_over=self._is_stopping), follower.user_id or address
        self.open.add(stream)
        self._owners[owner] += 1
        hang_up = asyncio.create_task(exchange.wait_for_hang_up())
        hang_up.add_done_callback(lambda _task: stream.end())
        try:
            headers = [each for each in exchange.headers if each[0] != "Content-Length"]
            await exchange.send_head(exchange.status, headers)
            chunk, sent = OPENING, None
            while not stream.is_over:
                await exchange.send_chunk(chunk, has_more=True)
                await stream.news.wait()
                stream.news.clear()
                chunk = PING
                if stream.counts and stream.counts != sent:
                    token = revisions.sign_counts(follower.table_id, sent := stream.counts)
                    chunk = f"data: {token}\n\n".encode()
            await exchange.send_chunk(b"", has_more=False)
        finally:
            hang_up.cancel()
            self.open.remove(stream)
            self._owners[owner] -= 1
            if not self._owners[owner]:
                del self._owners[owner]

    def tell(self, changes: Changes) -> None:
        for stream, counts in changes.items():
            if counts is None:
                stream.end()
            else:
                stream.counts = counts
                stream.news.set()
        if monotonic() - self._pinged_at >= SECONDS_BETWEEN_PINGS:
            self._pinged_at = monotonic()
            for stream in self.open:
                stream.news.set()

    def end_all(self) -> None:
        self._is_stopping = True
        for stream in self.open:
            stream.end()


class Lookout:
    """Finds the streams that have news. It runs in one thread, and so on one connection."""

    def __init__(self) -> None:
        self._version: object = None
        self._checked_at = monotonic()

    def find_changes(self, watched: Collection[Stream]) -> Changes:
        if not watched:
            return {}
        version, is_check_due = _read_version(), self._is_check_due()
        if version == self._version and not is_check_due:
            watched = [each for each in watched if each.counts is None]
        tables = revisions.read_all_revisions({each.follower.table_id for each in watched})
        changes: Changes = {}
        for stream in watched:
            table = tables.get(stream.follower.table_id)
            counts = _get_counts(table, stream.follower) if table else None
            if counts is None or counts != stream.counts:
                changes[stream] = counts
        barred = streams.find_signed_out(
            {each.follower for each in (watched if is_check_due else changes)}
        )
        # Whatever shuts a guest out changes the table. One who has sat there is never shut out.
        barred |= streams.find_shut_out(
            {
                each.follower
                for each, counts in changes.items()
                if each.follower.is_private and counts and not counts.user_id
            }
        )
        self._version = version
        return changes | {each: None for each in watched if barred and each.follower in barred}

    def forget(self) -> None:
        """A new connection's versions cannot be compared with the last one's."""
        self._version = None
        with suppress(Exception):
            connection.close()

    def _is_check_due(self) -> bool:
        if is_due := monotonic() - self._checked_at >= SECONDS_BETWEEN_CHECKS:
            self._checked_at = monotonic()
        return is_due


def _get_counts(table: Revisions, follower: Follower) -> Counts:
    if follower.is_spectator and follower.user_id:
        return table.get_spectators_counts(follower.user_id)
    return table.get_counts(follower.user_id)


def _read_version() -> object:
    """Differs whenever another connection has committed. It spares a quiet site the reading."""
    if connection.vendor == "sqlite":
        return run_sql("SELECT * FROM pragma_data_version")
    return run_sql("SELECT pg_current_snapshot()::text")
