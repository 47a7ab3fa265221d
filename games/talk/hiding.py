"""Hiding a post that others can read. Its text is kept, but shown to nobody."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.tables.locking import Held
from games.tables.refusals import Conflict, Unknown
from games.talk.models import Post, PublishedDiary

TABLE_TALK = 0


def hide(held: Held, thread: int, number: int) -> User:
    """Hides a thread's nth post, and gives its author. A diary goes by its owner's number."""
    posts = Post.objects.filter(table=held.table).select_related("author").order_by("pk")
    if thread == TABLE_TALK:
        posts = posts.filter(diary=None)
    else:
        published = PublishedDiary.objects.filter(diary__user__gambler_number=thread)
        posts = posts.filter(diary__in=published.values("diary"))
    post = next(iter(posts[number - 1 : number]), None)
    if post is None:
        raise Unknown(_("There is no such post."))
    if post.is_hidden:
        raise Conflict(_("That post is hidden already."))
    post.is_hidden = True
    post.save(update_fields=["is_hidden"])
    return post.author
