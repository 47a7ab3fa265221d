"""Who is told of a post: those whom it names with @, and the readers of a private room.

A notice never quotes the post.
"""

import re
from collections.abc import Collection, Iterator, Mapping

from django.urls import reverse

from accounts.models import User
from accounts.names import MAX_NAME_LENGTH, make_name_key
from games.engine.phrases import Gambler, Part, Phrase, phrase
from games.moderation import permissions
from games.notices import outbox
from games.notices.models import Kind
from games.tables import spectators
from games.tables.models import Occupancy, Pace, Table
from games.tables.rendering.sentences import refer_to
from games.talk import rooms
from games.talk.models import Post, Role
from games.talk.rooms import Room

MAX_MENTIONS = 10
# Not the @ of a mail address or of a link. Spaces may be doubled, so it reads past a name's length.
MENTION = re.compile(rf"(?<![A-Za-z0-9/])@(?=([^\s@][^\n@]{{0,{2 * MAX_NAME_LENGTH}}}))")


def list_mentions(text: str) -> list[list[str]]:
    """For each @, the keys of the names that it could mean, longest first."""
    return [[*_list_name_keys(start)] for start in MENTION.findall(text)[:MAX_MENTIONS]]


def _list_name_keys(start: str) -> Iterator[str]:
    for end in range(len(start), 0, -1):
        after = start[end : end + 1]
        # In a script that has no capitals, a word may follow a name with no space.
        goes_on = after.isdigit() or after.lower() != after.upper()
        if not (goes_on or start[end - 1].isspace()):
            yield make_name_key(start[:end])


def refer_to_author(post: Post) -> Part:
    """For a sentence that is to be stored."""
    return Gambler(number=post.alias) if post.alias else refer_to(post.author)


def notify_readers(table: Table, room: Room, post: Post, readers: Mapping[int, str]) -> None:
    """`readers` are the names, by id, of the players and hosts who are in the room."""
    author, named = refer_to_author(post), _find_named(table, room, post.text, readers)
    # At a live table everyone is at the screen, and sees the unread count.
    others = set() if room.is_public or table.pace == Pace.LIVE else readers.keys() - named
    news = (
        (
            Kind.MENTION,
            named,
            phrase("{author} named you in {room}.", author=author, room=_name(room)),
        ),
        (Kind.ROOM, others, phrase("{author} wrote in {room}.", author=author, room=_name(room))),
    )
    for kind, members, sentence in news:
        by_path: dict[str, list[int]] = {}
        for member in sorted(members - {post.author_id}):
            by_path.setdefault(rooms.make_room_url(table, room, member), []).append(member)
        for path, told in by_path.items():
            outbox.notify_of_post(table, told, kind, room.key, sentence, path)
    if room.diarist and room.diarist.account == post.author_id:
        _tell_dealer_of_answer(table, post)


def _find_named(table: Table, room: Room, text: str, readers: Mapping[int, str]) -> set[int]:
    """Only those who can read the post. One who is in the room comes before a longer name."""
    known = {make_name_key(name): user_id for user_id, name in readers.items() if name}
    named, unknown = set(), []
    for keys in list_mentions(text):
        if found := next((known[key] for key in keys if key in known), None):
            named.add(found)
        else:
            unknown.append(keys)
    if unknown and (room.is_public or room.kind == rooms.Kind.SPECTATORS):
        find = _find_onlookers if room.is_public else _find_spectators
        known = find(table, {key for keys in unknown for key in keys})
        named |= {next((known[key] for key in keys if key in known), 0) for keys in unknown}
    return named - {0}


def _find_onlookers(table: Table, keys: Collection[str]) -> dict[str, int]:
    """The ids, by key, of members who can see the table from outside the game."""
    members = User.objects.filter(name_key__in=keys, is_active=True, is_placeholder=False)
    if not table.private:
        return {each.name_key: each.pk for each in members}
    sat = {*Occupancy.objects.filter(table=table).values_list("user", flat=True)}
    return {
        each.name_key: each.pk for each in members if each.pk in sat or table.is_hosted_by(each)
    }


def _find_spectators(table: Table, keys: Collection[str]) -> dict[str, int]:
    insiders = spectators.list_insiders(table)
    return {key: pk for key, pk in _find_onlookers(table, keys).items() if pk not in insiders}


def _name(room: Room) -> Phrase:
    if room.kind == rooms.Kind.TEAM:
        return phrase("the room “{title}”", title=room.title)
    return {
        rooms.Kind.TABLE: phrase("the table talk"),
        rooms.Kind.OUT: phrase("the room for those who are out"),
        rooms.Kind.SPECTATORS: phrase("the spectators’ room"),
        rooms.Kind.PRIVATE: phrase("a private talk"),
        rooms.Kind.CONFESSIONAL: phrase("the confessional"),
    }[room.kind]


def _tell_dealer_of_answer(table: Table, post: Post) -> None:
    """A dealer reads a confessional only by a look, so they must hear that one is worth it."""
    before = Post.objects.filter(table=table, room=post.room, number=post.number - 1)
    asked = before.filter(role=Role.DEALER).select_related("author").first()
    if asked and table.phase and permissions.may_deal(asked.author, table.pk):
        news = phrase("{author} answered you in the confessional.", author=refer_to_author(post))
        path = reverse("desk-table", args=[table.pk])
        outbox.withdraw_talk_notices(asked.author_id, table.pk, post.room)
        outbox.notify_of_post(table, [asked.author_id], Kind.ROOM, post.room, news, path)
