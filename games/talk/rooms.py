"""A table's rooms: which of them a viewer may know of, who reads each, and who may write in it.

A room is its key. The table's talk, the confessionals, and the rooms for spectators and for those
who are out come with the table. Team rooms come from its game, and a private talk is
named by its seats.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from urllib.parse import urlencode

from django.utils.translation import gettext as _

from accounts.digests import make_digest
from accounts.models import Someone
from games.engine import ruleset
from games.engine.phrases import Gambler, Part, Phrase, listed, phrase, who
from games.exceptions import ActionError, Conflict, Forbidden, NotFound
from games.moderation import permissions
from games.tables import aliases, spectators
from games.tables.models import IN_PLAY, UNFINISHED, Table
from games.tables.sight import VisibleTable
from games.tables.sitters import Sitter
from games.talk.models import Post, PublishedDiary, Role

MAX_IN_A_PRIVATE_TALK = 8
PRIVATE_KEY = re.compile(rf"private(-[0-9]{{1,2}}){{2,{MAX_IN_A_PRIVATE_TALK}}}")


class Kind(StrEnum):
    TABLE = "table"
    TEAM = "team"
    OUT = "out"
    SPECTATORS = "spectators"
    PRIVATE = "private"
    CONFESSIONAL = "confessional"


@dataclass(frozen=True)
class Room:
    key: str
    kind: Kind
    title: Phrase
    seats: tuple[int, ...] = ()
    """Those that are in a team's room, a private talk, or the room for those who are out."""
    diarist: Sitter | None = None
    is_published: bool = False

    @property
    def is_public(self) -> bool:
        """Whether everyone who can see the table can read it."""
        return self.kind == Kind.TABLE or self.is_published


TABLE_TALK = Room("table", Kind.TABLE, phrase("Table talk"))
SPECTATORS_ROOM = Room("spectators", Kind.SPECTATORS, phrase("Spectators"))


def list_rooms(sight: VisibleTable) -> dict[str, Room]:
    """All that the viewer may read, by key. A private talk is listed from its first post."""
    return _list_rooms(sight, sight.rooms, sees_all=sight.is_host)


def list_every_room(sight: VisibleTable, teams: Iterable[ruleset.Room]) -> dict[str, Room]:
    """Checks no access: it is for a dealer's look, which the caller has logged."""
    return _list_rooms(sight, teams, sees_all=True)


def get_room(sight: VisibleTable, key: str, rooms: dict[str, Room] | None = None) -> Room:
    """One that the viewer may read, or a private talk that they may begin. Pass known `rooms`."""
    if key == TABLE_TALK.key:
        return TABLE_TALK
    if room := (list_rooms(sight) if rooms is None else rooms).get(key):
        return room
    if sight.table.allows_private_talks and PRIVATE_KEY.fullmatch(key):
        room = _build_private_talk(sight, key)
        are_seats = room.seats[-1] < len(sight.players)
        if are_seats and sight.seat in room.seats and key == make_private_key(room.seats):
            return room
    raise NotFound(_("There is no such room, or you are not in it."))


def _list_rooms(
    sight: VisibleTable, teams: Iterable[ruleset.Room], *, sees_all: bool
) -> dict[str, Room]:
    table, seat, phase = sight.table, sight.seat, sight.table.phase
    if table.dealt_at is None:
        return {TABLE_TALK.key: TABLE_TALK}
    is_over = table.status not in UNFINISHED
    # Most players' rooms are known without a query.
    may_have_more = sees_all or is_over or (seat is not None and table.allows_private_talks)
    begun = _list_begun(table) if may_have_more else []
    rooms = [TABLE_TALK, *(_build_team_room(table, team) for team in teams)]
    if sees_all:
        present, title = {room.key for room in rooms}, phrase("A former team")
        former = [key for key in begun if key.startswith(Kind.TEAM) and key not in present]
        rooms += [Room(key, Kind.TEAM, title) for key in former]

    if not is_over and sight.spectator:
        rooms.append(SPECTATORS_ROOM)
    elif is_over and SPECTATORS_ROOM.key in begun:
        rooms.append(replace(SPECTATORS_ROOM, is_published=True))

    out = tuple(n for n in range(len(sight.players)) if phase and n not in phase.playing)
    is_with_them = (sees_all or seat in out) and not table.is_practice
    if (Kind.OUT in begun and (sees_all or seat is not None)) if is_over else is_with_them:
        rooms.append(Room(Kind.OUT.value, Kind.OUT, phrase("Those who are out"), out))

    talks = (_build_private_talk(sight, key) for key in begun if key.startswith(Kind.PRIVATE))
    rooms += [talk for talk in talks if sees_all or seat in talk.seats]

    published = _list_published(table) if is_over else set()
    own = sight.mine.user_id if sight.mine else None
    rooms += [
        _build_confessional(sight, sitter, is_published=sitter.account in published)
        for sitter in sight.sitters
        if not sitter.bot_level and (sees_all or sitter.account in (own, *published))
    ]
    return {room.key: room for room in rooms}


def list_confessionals(sight: VisibleTable) -> list[Room]:
    """Of the people who now have a seat in a game in play. That these exist is no secret."""
    people = [player for player in sight.players if not player.bot_level]
    return [_build_confessional(sight, each) for each in people if sight.table.status in IN_PLAY]


def _list_begun(table: Table) -> list[str]:
    return [
        *Post.objects.filter(table=table, number=1).order_by("pk").values_list("room", flat=True)
    ]


def _list_published(table: Table) -> set[int]:
    return {
        *PublishedDiary.objects.filter(diary__table=table).values_list("diary__user", flat=True)
    }


def _build_team_room(table: Table, team: ruleset.Room) -> Room:
    # A game's own key, such as "wolves", would give a role away in the address bar.
    key = f"{Kind.TEAM}-{make_digest(f'{table.pk} {team.key}')[:12]}"
    return Room(key, Kind.TEAM, team.title, team.seats)


def _build_private_talk(sight: VisibleTable, key: str) -> Room:
    seats = tuple(map(int, key.split("-")[1:]))
    others = _name_seats(sight, [seat for seat in seats if seat != sight.seat])
    if sight.seat in seats:
        title = phrase("With {players}", players=others)
    else:
        title = phrase("Between {players}", players=others)
    return Room(key, Kind.PRIVATE, title, seats)


def _name_seats(sight: VisibleTable, seats: Collection[int], *others: Phrase) -> Part:
    names = [who(seat) for seat in seats if seat != sight.seat]
    own = [phrase("you")] if sight.seat in seats else []
    return listed([*own, *names, *others] or [phrase("nobody")])


def _build_confessional(sight: VisibleTable, diarist: Sitter, is_published: bool = False) -> Room:
    player = Gambler(number=diarist.gambler_number)
    if is_published:
        title = phrase("The diary of {player}", player=player)
    else:
        title = phrase("{player}: confessional", player=player)
    key = make_confessional_key(sight, diarist.account)
    return Room(key, Kind.CONFESSIONAL, title, diarist=diarist, is_published=is_published)


def make_confessional_key(sight: VisibleTable, user_id: int) -> str:
    """By the order of sitting down. It is the person's, so a substitute has another."""
    if sight.table.anonymous:  # There that order is a secret.
        alias = next(each.alias_number for each in sight.sitters if each.account == user_id)
        return f"{Kind.CONFESSIONAL}-{alias - aliases.UNDEALT}"
    return f"{Kind.CONFESSIONAL}-{[each.account for each in sight.sitters].index(user_id) + 1}"


def make_private_key(seats: Collection[int]) -> str:
    return "-".join([Kind.PRIVATE, *map(str, sorted({*seats}))])


def make_room_url(table: Table, room: Room, reader_id: int | None = None) -> str:
    """A player's own confessional has its own pane."""
    if room.diarist and room.diarist.account == reader_id:
        return f"{table.get_absolute_url()}#diary"
    query = "" if room.kind == Kind.TABLE else f"?{urlencode({'room': room.key})}"
    return f"{table.get_absolute_url()}{query}#talk"


def find_role(user: Someone, sight: VisibleTable) -> Role:
    if sight.is_host:
        return Role.HOST
    is_dealing = sight.mine is None and permissions.may_deal(user, sight.table.pk)
    return Role.DEALER if is_dealing else Role.MEMBER


def find_refusal(user: Someone, sight: VisibleTable, room: Room, role: Role) -> ActionError | None:
    """Why the user may not now write in a room that is open to them."""
    table, phase = sight.table, sight.table.phase
    if not user.is_authenticated:
        return Forbidden(_("Sign in to write."), "unauthenticated")
    is_own_diary = room.diarist is not None and room.diarist.account == user.pk
    if user.is_suspended and not is_own_diary:
        return Forbidden(_("You cannot talk at a table while you are suspended."), "suspended")
    if room.diarist and room.is_published:
        closed = _("This diary is published, so it is closed. Use the table talk.")
        return Conflict(closed, "diary_published")
    if room.diarist:
        left = _("You have no seat at this table.") if is_own_diary else _("This player has left.")
        return Forbidden(left, "not_seated") if room.diarist.has_left else None
    if table.status not in IN_PLAY:
        over = _("The game is over, so this room is closed. Use the table talk.")
        return None if room.kind == Kind.TABLE else Conflict(over, "not_in_play")
    if room.kind == Kind.SPECTATORS:
        return spectators.find_refusal(user, sight)
    if role != Role.MEMBER:
        return None
    if not sight.is_seated:
        return Forbidden(_("Only the players may speak while the game is running."), "not_seated")
    # A private talk closes with the table's, or it would be the way round a silence.
    if phase and room.kind in (Kind.TABLE, Kind.PRIVATE):
        if sight.seat in phase.silenced:
            if sight.is_out:
                return Forbidden(_("You are out, so you may not speak here."), "silenced")
            return Forbidden(_("You may not speak here just now."), "silenced")
        if not phase.allows_talk:
            return Conflict(_("Talk is closed for this phase."), "talk_closed")
    return None


def describe_readers(sight: VisibleTable, room: Room) -> Phrase:
    """For everyone who writes in the room."""
    table = sight.table
    if room.is_public:
        if table.private:
            return phrase("Everyone who can see this private table can read this.")
        return phrase("Anyone can read this, even without an account.")
    if room.kind == Kind.SPECTATORS:
        return phrase("Only spectators can read this now. After the game, anyone can.")
    hosts = [phrase("the hosts") if len(sight.hosts) > 1 else phrase("the host")] * table.is_hosted
    if room.diarist and sight.mine:
        said = phrase("Only {readers} can read this.", readers=listed([phrase("you"), *hosts]))
    elif room.diarist:
        said = phrase(
            "Only {readers} can read this, unless the player publishes it after the game.",
            readers=listed([Gambler(number=room.diarist.gambler_number), *hosts]),
        )
    elif room.kind == Kind.OUT:
        said = phrase(
            "Only {readers} can read this, and after the game every player.",
            readers=listed([phrase("those who are out"), *hosts]),
        )
    elif room.kind == Kind.TEAM:
        said = phrase(
            "Only {readers} can read this, and whoever joins the room later.",
            readers=_name_seats(sight, room.seats, *hosts),
        )
    else:
        said = phrase(
            "Only {readers} can read this, and a substitute in one of these seats.",
            readers=_name_seats(sight, room.seats, *hosts),
        )
    if table.status not in IN_PLAY:
        return said
    return phrase("{readers} If a dealer looks, the log says so.", readers=said)
