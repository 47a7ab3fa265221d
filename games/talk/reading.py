"""The posts that a viewer may read."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet
from django.utils.safestring import SafeString

from games.tables.models import Occupancy
from games.tables.sight import Sight
from games.talk import markdown
from games.talk.models import Post, PublishedDiary


@dataclass(frozen=True)
class Said:
    """A post without its id, which would count other people's diary entries."""

    author: str
    at: datetime
    html: SafeString
    is_hidden: bool


@dataclass(frozen=True)
class Thread:
    posts: list[Said]
    earlier: int
    """How many older posts are left out."""


def table_talk(sight: Sight, latest: int | None = None) -> Thread:
    return _thread(Post.objects.filter(table=sight.table, diary=None), latest)


def own_diary(sight: Sight, latest: int | None = None) -> Thread:
    posts = Post.objects.filter(diary=sight.mine) if sight.mine else Post.objects.none()
    return _thread(posts, latest)


def diary_of(place: Occupancy) -> Thread:
    """For a dealer whose logged look has opened it."""
    return _thread(Post.objects.filter(diary=place), None)


def published_diaries(sight: Sight) -> dict[int, Thread]:
    """By their owners' gambler numbers."""
    published = PublishedDiary.objects.filter(diary__table=sight.table).order_by("at", "diary")
    owners: dict[int | None, int] = dict(
        published.values_list("diary", "diary__user__gambler_number")
    )
    threads = {number: Thread([], 0) for number in owners.values()}
    for post in Post.objects.filter(diary__in=owners).select_related("author").order_by("pk"):
        threads[owners[post.diary_id]].posts.append(_said(post))
    return threads


def _thread(posts: QuerySet[Post], latest: int | None) -> Thread:
    shown = [*posts.select_related("author").order_by("-pk")[:latest]]
    said = [_said(post) for post in reversed(shown)]
    return Thread(said, posts.count() - len(shown) if len(shown) == latest else 0)


def _said(post: Post) -> Said:
    html = markdown.render("" if post.is_hidden else post.text)
    return Said(post.author.username, post.at, html, post.is_hidden)
