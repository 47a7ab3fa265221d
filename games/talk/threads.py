"""Reading a room, a page at a time. The caller has the `Room`, and so the right to read it."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db.models import F, QuerySet, Window
from django.db.models.functions import RowNumber
from django.utils.safestring import SafeString, mark_safe

from games.sql import run_sql
from games.tables import aliases
from games.tables.models import Table
from games.talk.models import Post, Role
from games.talk.rooms import Room

LATEST_POSTS = 30
MAX_POSTS_ON_A_PAGE = 100
FIELDS = (
    "number",
    "author",
    "author__username",
    "alias",
    "role",
    "at",
    "text",
    "html",
    "is_hidden",
)


@dataclass(frozen=True)
class VisiblePost:
    number: int
    author: str
    role: Role
    at: datetime
    text: str
    html: SafeString
    is_hidden: bool
    alias: str = ""
    """What an anonymous table called its author, once `author` is their own name."""
    account: int = field(default=0, repr=False)
    """The author's id. It is never shown."""


@dataclass(frozen=True)
class Thread:
    posts: list[VisiblePost]
    """Oldest first."""

    @property
    def earlier(self) -> int:
        """How many older posts are left out."""
        return self.posts[0].number - 1 if self.posts else 0

    @property
    def last(self) -> int:
        return self.posts[-1].number if self.posts else 0


@dataclass(frozen=True)
class Span:
    """Some rooms between two times, either of which may be open."""

    table: Table
    rooms: Collection[Room]
    after: datetime | None
    until: datetime | None


def list_times(span: Span) -> list[tuple[datetime, int]]:
    """Of each post that is not hidden, with its id."""
    return [*_list_within(span).values_list("at", "pk")]


def get_posts(span: Span, ids: Collection[int]) -> dict[int, tuple[Room, VisiblePost]]:
    by_key = {room.key: room for room in span.rooms}
    rows = _list_within(span).filter(pk__in=ids).values_list("pk", "room", *FIELDS)
    return {pk: (by_key[key], _build_visible_post(span.table, *row)) for pk, key, *row in rows}


def _list_within(span: Span) -> QuerySet[Post]:
    keys = [room.key for room in span.rooms]
    posts = Post.objects.filter(table=span.table, room__in=keys, is_hidden=False)
    posts = posts.filter(at__gt=span.after) if span.after else posts
    return posts.filter(at__lte=span.until) if span.until else posts


def get_thread(table: Table, room: Room, size: int = LATEST_POSTS, before: int = 0) -> Thread:
    """The latest posts, or the last ones before that number."""
    posts = _list_posts(table, room).order_by("-number")
    rows = (posts.filter(number__lt=before) if before else posts).values_list(*FIELDS)[:size]
    return Thread([_build_visible_post(table, *row) for row in rows][::-1])


def list_posts(table: Table, room: Room, offset: int, size: int) -> list[VisiblePost]:
    posts = _list_posts(table, room).filter(number__gt=offset).order_by("number")
    return [_build_visible_post(table, *row) for row in posts.values_list(*FIELDS)[:size]]


def list_latest_threads(table: Table, rooms: Collection[Room]) -> list[tuple[Room, Thread]]:
    """The end of each room that has a post. The more rooms there are, the less of each."""
    size = min(max(2 * MAX_POSTS_ON_A_PAGE // max(len(rooms), 1), 1), LATEST_POSTS)
    threads = {room.key: (room, Thread([])) for room in rooms}
    age = Window(RowNumber(), partition_by=F("room"), order_by="-number")
    posts = Post.objects.filter(table=table, room__in=threads).annotate(age=age)
    for key, *row in posts.filter(age__lte=size).order_by("number").values_list("room", *FIELDS):
        threads[key][1].posts.append(_build_visible_post(table, *row))
    return [(room, thread) for room, thread in threads.values() if thread.posts]


def count_posts(table: Table, room: Room) -> tuple[int, int]:
    """All of them, and the hidden ones. Every update of a table's page asks, so it is SQL."""
    where = "FROM talk_post WHERE table_id = %s AND room = %s"
    ((posts, hidden),) = run_sql(
        f"SELECT (SELECT MAX(number) {where}), (SELECT COUNT(*) {where} AND is_hidden)",
        *(table.pk, room.key) * 2,
    )
    return posts or 0, hidden


def make_visible(post: Post) -> VisiblePost:
    said = post.at, post.text, post.html, post.is_hidden
    author = post.author_id, post.author.username, post.alias
    return _build_visible_post(post.table, post.number, *author, post.role, *said)


def _list_posts(table: Table, room: Room) -> QuerySet[Post]:
    return Post.objects.filter(table=table, room=room.key)


def _build_visible_post(table: Table, *row: Any) -> VisiblePost:
    number, account, author, alias_number, role, at, text, html, is_hidden = row
    text, html = ("", "") if is_hidden else (text, html)
    if alias_number and table.hides_names:
        author = aliases.get_name(alias_number)
    is_revealed = alias_number > aliases.UNDEALT and not table.hides_names
    alias = aliases.get_name(alias_number) if is_revealed else ""
    return VisiblePost(
        number, author, Role(role), at, text, mark_safe(html), is_hidden, alias, account
    )
