"""Posting in a room, publishing a diary, and hiding a post. None is edited."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Self

from django.utils.translation import gettext as _

from accounts.digests import make_digest
from accounts.models import User
from games.engine.events import announce
from games.engine.phrases import phrase
from games.exceptions import Conflict, Forbidden, Illegal, NotFound, RateLimited
from games.moderation import permissions
from games.moderation.audit import AuditEntry
from games.tables import access, aliases, revisions, spectators
from games.tables.locks import LockedTable, lock_table
from games.tables.models import UNFINISHED, Host, Occupancy, Table
from games.tables.sight import VisibleTable
from games.tables.sitters import list_sitters
from games.talk import notifications, rooms, threads, unread
from games.talk.markup import render_markdown
from games.talk.models import Bookmark, Post, PublishedDiary, Role
from games.talk.rooms import TABLE_TALK, Kind, Room

MINUTE = timedelta(minutes=1)
MAX_POST_LENGTH = 4000
MAX_POSTS_A_MINUTE = 20
MAX_PRIVATE_TALKS = 20
"""That one player may begin at one table."""


@dataclass(frozen=True)
class Writing:
    """A post that is not yet stored. It is rendered before the lock, which moves wait for."""

    author: User
    text: str
    html: str
    key_digest: str

    @classmethod
    def of(cls, author: User, text: str, idempotency_key: str) -> Self:
        text = _clean_text(text)
        digest = idempotency_key and make_digest(idempotency_key)
        return cls(author, text, render_markdown(text), digest)


def post_talk(
    user: User, table_id: str, text: str, idempotency_key: str = "", room: str = TABLE_TALK.key
) -> Post:
    """A repeat with the same key gives the first post again."""
    writing = Writing.of(user, text, idempotency_key)
    with lock_table(table_id) as locked:
        sight = access.get_visible_table(user, table_id, locked=locked)
        role = rooms.find_role(user, sight)
        return _post(locked, writing, sight, rooms.get_room(sight, room), role)


def post_to_diary(user: User, table_id: str, text: str, idempotency_key: str = "") -> Post:
    writing = Writing.of(user, text, idempotency_key)
    with lock_table(table_id) as locked:
        if locked.get_occupancy(user).seat is None:
            raise Conflict(_("Your diary opens with the deal."), "not_dealt")
        sight = access.get_visible_table(user, table_id, locked=locked)
        room = rooms.get_room(sight, rooms.make_confessional_key(sight, user.pk))
        return _post(locked, writing, sight, room, Role.MEMBER)


def post_as_dealer(
    dealer: User, table_id: str, text: str, idempotency_key: str = "", room: str = TABLE_TALK.key
) -> Post:
    """To the table, even a private one, or to a player's confessional. It shows the dealer none."""
    writing = Writing.of(dealer, text, idempotency_key)
    with permissions.lock_as_dealer(dealer, table_id) as locked:
        sight = access.get_table_for_dealer(table_id)
        known = {each.key: each for each in rooms.list_confessionals(sight)}
        role = Role.HOST if locked.find_host(dealer) else Role.DEALER
        return _post(locked, writing, sight, rooms.get_room(sight, room, known), role)


def _post(
    locked: LockedTable, writing: Writing, sight: VisibleTable, room: Room, role: Role
) -> Post:
    table, author = locked.table, writing.author
    repeated, lately = Post.check_author(
        table.pk, author.pk, writing.key_digest, locked.now - MINUTE
    )
    if repeated:
        return Post.objects.get(pk=repeated)
    if refusal := rooms.find_refusal(author, sight, room, role):
        raise refusal
    if lately >= MAX_POSTS_A_MINUTE:
        raise RateLimited(
            _("You may post %d times a minute. Send this in a moment.") % MAX_POSTS_A_MINUTE
        )
    number = threads.count_posts(table, room)[0] + 1
    if number == 1 and room.kind == Kind.PRIVATE:
        begun = Post.objects.filter(
            author=author, table=table, number=1, room__startswith=Kind.PRIVATE
        )
        if begun.count() >= MAX_PRIVATE_TALKS:
            too_many = _("You may begin %d private talks at a table. Use one that you have.")
            raise Conflict(too_many % MAX_PRIVATE_TALKS, "too_many_talks")
    diarist = room.diarist.account if room.diarist else None
    post = Post.objects.create(
        table=table,
        room=room.key,
        number=number,
        author=author,
        role=role,
        alias=_find_alias(sight) if role == Role.MEMBER else 0,
        diary=next((each for each in locked.occupancies if each.user_id == diarist), None),
        at=locked.now,
        text=writing.text,
        html=writing.html,
        idempotency_key=writing.key_digest,
    )
    _deliver(locked, room, post)
    return post


def _find_alias(sight: VisibleTable) -> int:
    """Before the deal anyone who writes may yet sit down, so nobody is named."""
    if not sight.table.hides_names:
        return 0
    if sight.table.dealt_at is None:
        return aliases.UNDEALT
    return sight.own_sitter.alias_number if sight.own_sitter else 0


def _deliver(locked: LockedTable, room: Room, post: Post) -> None:
    """A post in a private room changes nothing that anyone but its readers can see."""
    if room.kind == Kind.SPECTATORS:
        _deliver_to_spectators(locked.table, room, post)
        return
    table, readers = locked.table, _list_readers(locked, room)
    if room.is_public:
        locked.touch()
    else:
        revisions.bump_own_revision(*readers)
    names = {reader.user_id: reader.user.username for reader in readers}
    if table.hides_names:  # A player is named by their alias, or else as an onlooker would be.
        sitters = list_sitters(table, locked.occupancies)
        names |= {
            each.account: each.alias if table.dealt_at else ""
            for each in sitters
            if each.account in names
        }
    unread.advance_bookmarks(table.pk, room.key, post.number, names)
    unread.mark_read(post.author_id, table.pk, room.key, post.number)
    notifications.notify_readers(table, room, post, names)


def _deliver_to_spectators(table: Table, room: Room, post: Post) -> None:
    """A few statements, however many watch. Only those who have written here have a bookmark."""
    revisions.bump_spectators_revision(table.pk)
    unread.advance_bookmarks(table.pk, room.key, post.number, [post.author_id])
    bookmarks = Bookmark.objects.filter(table=table, room=room.key)
    spectators.exclude_insiders(bookmarks).update(latest=post.number)
    unread.mark_read(post.author_id, table.pk, room.key, post.number)
    notifications.notify_readers(table, room, post, {})


def _list_readers(locked: LockedTable, room: Room) -> list[Occupancy | Host]:
    if room.diarist:
        players = [each for each in locked.people if each.user_id == room.diarist.account]
    else:
        players = [each for each in locked.people if room.is_public or each.seat in room.seats]
    return [*players, *locked.hosts]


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


def forget_member(user: User) -> None:
    """Deletes their bookmarks, and the confessionals that they never published, answers and all."""
    published = PublishedDiary.objects.values("diary")
    private = Post.objects.filter(diary__user=user).exclude(diary__in=published)
    for table_id, room in private.filter(number=1).values_list("table", "room"):
        Bookmark.objects.filter(table=table_id, room=room).delete()
    private.delete()
    Bookmark.objects.filter(user=user).delete()


def hide_post(dealer: User, table_id: str, room: Room, number: int, reason: str) -> None:
    with permissions.lock_as_dealer(dealer, table_id) as locked:
        posts = Post.objects.filter(table=locked.table, room=room.key, number=number)
        post = posts.select_related("author").first()
        if post is None:
            raise NotFound(_("There is no such post."))
        if post.is_hidden:
            raise Conflict(_("That post is hidden already."), "already_done")
        posts.update(is_hidden=True)
        # Who writes in private is a secret, from the table and from a dealer who plays at it.
        by_name = phrase("Hid a post by {writer}.", writer=notifications.refer_to_author(post))
        what = by_name if room.is_public else phrase("Hid a private post.")
        entry = AuditEntry(dealer, what, reason)
        if room.kind == Kind.SPECTATORS and not room.is_public:
            revisions.bump_spectators_revision(table_id)
        else:
            locked.publish(announce("hid", entry.signed))
        entry.record(locked.table, post.author if room.is_public else None)
