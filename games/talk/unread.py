"""Unread posts. A bookmark moves when a post arrives or has been read, and never for a look."""

from collections.abc import Collection

from games.locking import queue_transaction
from games.notices import outbox
from games.sql import run_sql
from games.tables.models import could_be_code
from games.tables.sight import VisibleTable
from games.talk.models import Bookmark


def advance_bookmarks(table_id: str, room: str, number: int, readers: Collection[int]) -> None:
    """A post has reached these members. What came before they were in the room is not unread."""
    if readers:
        run_sql(
            "INSERT INTO talk_bookmark (user_id, table_id, room, latest, read_to) VALUES "
            + ", ".join(["(%s, %s, %s, %s, %s)"] * len(readers))
            + " ON CONFLICT (user_id, table_id, room) DO UPDATE SET latest = excluded.latest",
            *(value for user in readers for value in (user, table_id, room, number, number - 1)),
        )


def mark_read(user_id: int, table_id: str, room: str, number: int) -> None:
    """It touches only what is the member's own, so it needs neither the table nor its lock."""
    if not could_be_code(table_id + room):
        return
    with queue_transaction():
        run_sql(
            "UPDATE talk_bookmark SET read_to = CASE WHEN latest < %s THEN latest ELSE %s END "
            "WHERE user_id = %s AND table_id = %s AND room = %s AND read_to < %s",
            *(number, number, user_id, table_id, room, number),
        )
        outbox.withdraw_talk_notices(user_id, table_id, room)


def read_bookmarks(sight: VisibleTable, rooms: Collection[str]) -> dict[str, range]:
    """The numbers of the viewer's unread posts, for each of these rooms that has reached them.

    A room that they have lost is dropped, or the home page would count its posts for ever.
    """
    mine = sight.mine or sight.hosting or sight.spectator
    if mine is None:
        return {}
    rows = run_sql(
        "SELECT room, read_to, latest FROM talk_bookmark WHERE user_id = %s AND table_id = %s "
        "ORDER BY room",
        mine.user_id,
        sight.table.pk,
    )
    if lost := [room for room, read_to, latest in rows if read_to < latest and room not in rooms]:
        Bookmark.objects.filter(user=mine.user_id, table=sight.table, room__in=lost).delete()
    return {room: range(read + 1, latest + 1) for room, read, latest in rows if room in rooms}


def count_unread(user_id: int, table_ids: Collection[str]) -> dict[str, int]:
    """By table, where there are any."""
    rows = run_sql(
        "SELECT table_id, SUM(latest - read_to) FROM talk_bookmark "
        "WHERE user_id = %s AND read_to < latest GROUP BY table_id",
        user_id,
    )
    return {table: posts for table, posts in rows if table in table_ids}
