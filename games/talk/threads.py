"""The posts that a viewer may read, with their Markdown as safe HTML."""

from dataclasses import dataclass
from datetime import datetime

import nh3
from django.db.models import QuerySet
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from games.tables.models import Occupancy
from games.tables.sight import VisibleTable
from games.talk.models import Post, PublishedDiary

# An image would tell its host who is reading, and a heading would pass for the page's own.
# A line such as "[Ben]: liar" would be taken for a link's reference, and vanish.
_PARSER = (
    MarkdownIt("commonmark", {"html": False, "breaks": True})
    .enable("strikethrough")
    .disable(["image", "heading", "lheading", "reference"])
)
TAGS = {"a", "blockquote", "br", "code", "em", "hr", "li", "ol", "p", "pre", "s", "strong", "ul"}


@dataclass(frozen=True)
class VisiblePost:
    """It has no id, since gaps in the ids would tell how many diary entries others have made."""

    author: str
    at: datetime
    html: SafeString
    is_hidden: bool


@dataclass(frozen=True)
class Thread:
    posts: list[VisiblePost]
    earlier: int
    """How many older posts are left out."""


def get_table_talk(sight: VisibleTable, latest: int | None = None) -> Thread:
    return _build_thread(Post.objects.filter(table=sight.table, diary=None), latest)


def get_own_diary(sight: VisibleTable, latest: int | None = None) -> Thread:
    posts = Post.objects.filter(diary=sight.mine) if sight.mine else Post.objects.none()
    return _build_thread(posts, latest)


def get_diary(occupancy: Occupancy) -> Thread:
    """Checks no access: it is for a dealer's inspection, which the caller has logged."""
    return _build_thread(Post.objects.filter(diary=occupancy), None)


def list_published_diaries(sight: VisibleTable) -> dict[int, Thread]:
    """By their owners' gambler numbers."""
    published = PublishedDiary.objects.filter(diary__table=sight.table).order_by("at", "diary")
    owners: dict[int | None, int] = dict(
        published.values_list("diary", "diary__user__gambler_number")
    )
    threads = {number: Thread([], 0) for number in owners.values()}
    for post in Post.objects.filter(diary__in=owners).select_related("author").order_by("pk"):
        threads[owners[post.diary_id]].posts.append(_build_visible_post(post))
    return threads


def _build_thread(posts: QuerySet[Post], latest: int | None) -> Thread:
    shown = [*posts.select_related("author").order_by("-pk")[:latest]]
    said = [_build_visible_post(post) for post in reversed(shown)]
    return Thread(said, posts.count() - len(shown) if len(shown) == latest else 0)


def _build_visible_post(post: Post) -> VisiblePost:
    html = render_markdown("" if post.is_hidden else post.text)
    return VisiblePost(post.author.username, post.at, html, post.is_hidden)


def render_markdown(text: str) -> SafeString:
    return mark_safe(
        nh3.clean(
            _PARSER.render(text),
            tags=TAGS,
            attributes={"a": {"href"}, "ol": {"start"}},
            url_schemes={"http", "https", "mailto"},
            link_rel="nofollow noopener noreferrer ugc",
        )
    )
