"""The two panes of a table's page that hold posts: the talk, and the player's own confessional."""

from dataclasses import dataclass
from functools import lru_cache

from django.http import HttpRequest, QueryDict
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.functional import cached_property
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games.engine.phrases import Phrase, phrase
from games.exceptions import NotFound
from games.tables.models import IN_PLAY, UNFINISHED
from games.tables.sight import VisibleTable
from games.tables.sitters import Sitter
from games.talk import rooms, threads, unread
from games.talk.models import Role
from games.talk.rooms import TABLE_TALK, Kind, Room
from games.talk.threads import Thread, VisiblePost
from league.common.pagination import read_number

MAX_CACHED_LENGTH = 1000


@dataclass(frozen=True)
class Pane:
    name: str
    """Of its form's route and field, and the start of its ids."""
    key: str
    title: Phrase
    thread: Thread
    refusal: str
    typed: str
    room: Room | None = None
    """None for one that the viewer asked for, but is not in."""
    readers: Phrase | None = None
    unread: range = range(0)
    is_past: bool = False
    """Whether it shows a page of earlier posts."""
    earlier_query: str = ""
    later_query: str = ""
    reader: int | None = None

    def render_posts(self) -> SafeString:
        """Every post redraws the thread for all its readers, so this does little for each."""
        first_unread = max(self.unread.start, self.thread.earlier + 1) if self.unread else 0
        style = timezone.get_current_timezone_name(), translation.get_language()
        articles = []
        for post in self.thread.posts:
            mine = " mine" * (post.account == self.reader)
            first = " first-unread" * (post.number == first_unread)
            render = _render_short_post if len(post.html) < MAX_CACHED_LENGTH else _render_post
            start = f'<article id="{self.name}-{post.number}" class="post{mine}{first}">'
            articles.append(f"{start}{render(post, *style)}</article>")
        return mark_safe("".join(articles))


def _render_post(post: VisiblePost, *_zone_and_language: str) -> str:
    return render_to_string("table/post.html", {"post": post})


_render_short_post = lru_cache(maxsize=4096)(_render_post)


@dataclass
class Talk:
    """Each part is worked out when a template asks for it."""

    request: HttpRequest
    sight: VisibleTable
    typed: QueryDict
    max_others = rooms.MAX_IN_A_PRIVATE_TALK - 1

    @cached_property
    def rooms(self) -> dict[str, Room]:
        return rooms.list_rooms(self.sight)

    @cached_property
    def bookmarks(self) -> dict[str, range]:
        return unread.read_bookmarks(self.sight, self.rooms)

    @cached_property
    def confessional(self) -> Room | None:
        mine = self.sight.mine
        return (
            self.rooms.get(rooms.make_confessional_key(self.sight, mine.user_id)) if mine else None
        )

    @property
    def diary_unread(self) -> int:
        return len(self.bookmarks.get(self.confessional.key, ())) if self.confessional else 0

    @property
    def unread(self) -> int:
        return sum(map(len, self.bookmarks.values())) - self.diary_unread

    @property
    def unread_elsewhere(self) -> int:
        return self.unread - len(self.bookmarks.get(self._open_key, ()))

    @cached_property
    def pane(self) -> Pane:
        if self._open_room:
            return self._build_pane("talk", self._open_room)
        # Not the table's talk in its place, where a secret that is half written would be sent.
        refusal, typed = (
            _("There is no such room, or you are not in it."),
            self.typed.get("talk", ""),
        )
        return Pane("talk", self._open_key, phrase("Not your room"), Thread([]), refusal, typed)

    @cached_property
    def diary(self) -> Pane | None:
        return self._build_pane("diary", self.confessional) if self.confessional else None

    @property
    def can_publish(self) -> bool:
        is_private = self.confessional is not None and not self.confessional.is_published
        return is_private and self.sight.table.status not in UNFINISHED

    @property
    def writes_unnamed(self) -> bool:
        """Before an anonymous table's deal. Whoever speaks as its host or dealer is named."""
        table = self.sight.table
        return table.hides_names and table.dealt_at is None and self._role == Role.MEMBER

    @cached_property
    def choices(self) -> list[tuple[Room, int]]:
        """The rooms to switch to, with their unread posts. Of the many, the unread come first."""
        others = [room for room in self.rooms.values() if room != self.confessional]
        counted = [(room, len(self.bookmarks.get(room.key, ()))) for room in others]
        many = (Kind.PRIVATE, Kind.CONFESSIONAL)
        return sorted(
            counted, key=lambda each: (each[0].kind in many, each[0].kind in many and not each[1])
        )

    @cached_property
    def partners(self) -> list[Sitter]:
        """With whom the viewer may begin a private talk."""
        sight, table = self.sight, self.sight.table
        if not (table.allows_private_talks and table.status in IN_PLAY and sight.is_seated):
            return []
        return [each for each in sight.players if each.seat != sight.seat and not each.bot_level]

    @cached_property
    def version(self) -> object:
        """Differs whenever the talk's pane would."""
        return self.choices, self._follow(self._open_room), self.partners

    @cached_property
    def diary_version(self) -> object:
        return self._follow(self.confessional), self.can_publish

    def _follow(self, room: Room | None) -> object:
        if room is None:
            return None
        sight = self.sight
        posts = threads.count_posts(sight.table, room), self.bookmarks.get(room.key)
        names = [each.name for each in sight.sitters], sight.hosts
        return room, posts, names, sight.table.status, self._find_refusal(room)

    @cached_property
    def _asked_key(self) -> str:
        query, seat = self.request.GET, self.sight.seat
        if "with" in query and seat is not None:
            return rooms.make_private_key([seat, *map(read_number, query.getlist("with"))])
        return self.typed.get("room") or query.get("room") or TABLE_TALK.key

    @property
    def _open_key(self) -> str:
        is_own = self.confessional is not None and self._asked_key == self.confessional.key
        return TABLE_TALK.key if is_own else self._asked_key

    @cached_property
    def _open_room(self) -> Room | None:
        try:
            return rooms.get_room(self.sight, self._open_key, self.rooms)
        except NotFound:
            return None

    @cached_property
    def _role(self) -> Role:
        return rooms.find_role(self.request.user, self.sight)

    def _find_refusal(self, room: Room) -> str:
        user, sight = self.request.user, self.sight
        if refusal := rooms.find_refusal(user, sight, room, self._role):
            return str(refusal)
        # An invitation shows the table, but a post is taken only from those who belong at it.
        belongs = sight.mine or sight.is_host or sight.table.is_hosted_by(user)
        if sight.table.private and not belongs:
            return _("Take a seat to write at this private table.")
        return ""

    def _build_pane(self, name: str, room: Room) -> Pane:
        query = self.request.GET if room.key == self._asked_key else QueryDict()
        before = read_number(query.get("before", ""))
        is_long = bool(before) or "all" in query
        size = threads.MAX_POSTS_ON_A_PAGE if is_long else threads.LATEST_POSTS
        thread = threads.get_thread(self.sight.table, room, size, before)
        return Pane(
            name,
            room.key,
            room.title,
            thread,
            self._find_refusal(room),
            self.typed.get(name, ""),
            room,
            rooms.describe_readers(self.sight, room),
            range(0) if before else self.bookmarks.get(room.key, range(0)),
            bool(before),
            self._make_query(room, f"before={thread.earlier + 1}" if is_long else "all=1"),
            self._make_query(room, self._find_later(room, before) if before else ""),
            self.request.user.pk,
        )

    def _find_later(self, room: Room, before: int) -> str:
        later = before + threads.MAX_POSTS_ON_A_PAGE
        is_past = later <= threads.count_posts(self.sight.table, room)[0]
        return f"before={later}" if is_past else "all=1"

    def _make_query(self, room: Room, paging: str) -> str:
        """A guest of a private table needs their invitation on every page."""
        query = QueryDict(paging, mutable=True)
        if room != TABLE_TALK:
            query["room"] = room.key
        if invitation := self.request.GET.get("invitation"):
            query["invitation"] = invitation
        return f"?{query.urlencode()}"
