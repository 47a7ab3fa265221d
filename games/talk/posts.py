"""Posting table talk and diary entries, publishing a diary, and hiding a post. None is edited."""

from datetime import timedelta

from django.utils.translation import gettext as _

from accounts.digests import make_digest
from accounts.models import User
from games.exceptions import Conflict, Forbidden, Illegal, NotFound, RateLimited
from games.tables import revisions
from games.tables.locks import LockedTable, lock_table
from games.tables.models import IN_PLAY, UNFINISHED, Occupancy
from games.talk.models import Post, PublishedDiary

MAX_POST_LENGTH = 4000
MAX_POSTS_A_MINUTE = 20
TABLE_TALK = 0
"""As a thread's number. No gambler has it."""


def post_talk(user: User, table_id: str, text: str, idempotency_key: str = "") -> None:
    with lock_table(table_id) as locked:
        locked.require_visible(user)
        if user.is_suspended:
            raise Forbidden(_("You cannot talk at a table while you are suspended."), "suspended")
        is_seated = any(each.user_id == user.pk for each in locked.seated)
        if locked.table.status in IN_PLAY and not is_seated:
            raise Forbidden(
                _("Only the players may speak while the game is running."), "not_seated"
            )
        if _post(locked, user, None, text, idempotency_key):
            locked.publish()


def post_to_diary(user: User, table_id: str, text: str, idempotency_key: str = "") -> None:
    with lock_table(table_id) as locked:
        occupancy = locked.get_occupancy(user)
        if occupancy.seat is None:
            raise Conflict(_("Your diary opens with the deal."), "not_dealt")
        if PublishedDiary.objects.filter(diary=occupancy).exists():
            raise Conflict(
                _("Your diary is published, so it is closed. Use the table talk."),
                "diary_published",
            )
        if _post(locked, user, occupancy, text, idempotency_key):
            revisions.bump_own_revision(occupancy)


def publish_diary(user: User, table_id: str) -> None:
    with lock_table(table_id) as locked:
        locked.require_visible(user)
        occupancy = next((each for each in locked.occupancies if each.user_id == user.pk), None)
        if occupancy is None:
            raise Forbidden(_("You have no diary at this table."), "not_seated")
        if user.is_suspended:
            raise Forbidden(_("You cannot publish a diary while you are suspended."), "suspended")
        if locked.table.status in UNFINISHED:
            raise Conflict(_("A diary can be published once the game is over."), "not_finished")
        if PublishedDiary.objects.get_or_create(diary=occupancy, defaults={"at": locked.now})[1]:
            locked.publish()


def _post(locked: LockedTable, author: User, diary: Occupancy | None, text: str, key: str) -> bool:
    """Returns False if a post with this key was made already."""
    key_digest = key and make_digest(key)
    theirs = Post.objects.filter(author=author)
    if key_digest and theirs.filter(table=locked.table, idempotency_key=key_digest).exists():
        return False
    text = _clean_text(text)
    if theirs.filter(at__gt=locked.now - timedelta(minutes=1)).count() >= MAX_POSTS_A_MINUTE:
        raise RateLimited(
            _("You may post %d times a minute. Send this in a moment.") % MAX_POSTS_A_MINUTE
        )
    Post.objects.create(
        table=locked.table,
        author=author,
        diary=diary,
        at=locked.now,
        text=text,
        idempotency_key=key_digest,
    )
    return True


def _clean_text(text: str) -> str:
    # A browser sends each line break as two characters, but its user typed one.
    text = text.replace("\r\n", "\n").strip()
    if not text:
        raise Illegal(_("Write something first."), "empty")
    if "\0" in text:
        raise Illegal(_("A post cannot hold a null character."), "malformed")
    if len(text) > MAX_POST_LENGTH:
        raise Illegal(
            _("A post has at most %(most)s characters, and this one has %(length)s. Shorten it.")
            % {"most": f"{MAX_POST_LENGTH:,}", "length": f"{len(text):,}"},
            "too_long",
        )
    return text


def delete_diaries(user: User) -> None:
    """Deletes only the diaries that were never published."""
    published = PublishedDiary.objects.values("diary")
    Post.objects.filter(author=user, diary__isnull=False).exclude(diary__in=published).delete()


def hide_post(locked: LockedTable, thread: int, number: int) -> User:
    """Hides a thread's nth post, and returns its author. A diary's `thread` is a gambler number."""
    posts = Post.objects.filter(table=locked.table).select_related("author").order_by("pk")
    if thread == TABLE_TALK:
        posts = posts.filter(diary=None)
    else:
        published = PublishedDiary.objects.filter(diary__user__gambler_number=thread)
        posts = posts.filter(diary__in=published.values("diary"))
    post = next(iter(posts[number - 1 : number]), None)
    if post is None:
        raise NotFound(_("There is no such post."))
    if post.is_hidden:
        raise Conflict(_("That post is hidden already."), "already_done")
    post.is_hidden = True
    post.save(update_fields=["is_hidden"])
    return post.author
