"""A table's rooms, and their posts."""

from datetime import datetime

from ninja import Query, Router
from pydantic import BaseModel, Field

from games.tables import access
from games.tables.rendering.sentences import TextRenderer
from games.talk import posts, rooms, threads, unread
from games.talk.models import Role
from league.api.callers import Call, MemberCall
from league.api.playing import IDEMPOTENCY_KEY
from league.api.reference import document_errors
from league.api.schemas import Body, Page, Paging

router = Router(tags=["Talk"])

POSTS = "/tables/{table_id}/rooms/{room}/posts"


class Room(BaseModel):
    key: str
    kind: rooms.Kind
    title: str
    seats: list[int] = Field(description="Who is in a `team`, `private` or `out` room.")
    readers: str = Field(description="Who can read it. Show this to whoever writes there.")
    can_post: bool
    unread: int


class Rooms(Page):
    items: list[Room]


class Post(BaseModel):
    number: int = Field(description="From 1, with no gaps, in its room.")
    at: datetime
    author: str
    alias: str = Field(description="Once an anonymous table has its result: the author's alias.")
    role: Role
    text: str = Field(description="As it was typed. Empty if a dealer has hidden it.")
    html: str = Field(description="The same, rendered and safe to show.")
    is_hidden: bool


class Posts(Page):
    items: list[Post]


class NewPost(Body):
    text: str = Field(description=f"At most {posts.MAX_POST_LENGTH} characters.")


class Reading(Body):
    number: int = Field(ge=0, lt=10**9, description="The last post that you have read.")


@router.get(
    "/tables/{table_id}/rooms",
    response=Rooms,
    summary="List rooms",
    openapi_extra=document_errors(404),
)
def list_rooms(request: Call, table_id: str, paging: Query[Paging], invitation: str = "") -> Rooms:
    """Those that you may read. The table's own talk has the key `table`."""
    user = request.auth
    sight = access.get_visible_table(user, table_id, invitation)
    known, role = rooms.list_rooms(sight), rooms.find_role(user, sight)
    bookmarks, say = unread.read_bookmarks(sight, known), TextRenderer(sight.sitters).say
    items = [
        Room(
            key=room.key,
            kind=room.kind,
            title=say(room.title),
            seats=[*room.seats],
            readers=say(rooms.describe_readers(sight, room)),
            can_post=rooms.find_refusal(user, sight, room, role) is None,
            unread=len(bookmarks.get(room.key, ())),
        )
        for room in [*known.values()][paging.window]
    ]
    return Rooms(items=items, count=len(known))


@router.get(
    POSTS, response=Posts, summary="List a room's posts", openapi_extra=document_errors(404)
)
def list_posts(
    request: Call, table_id: str, room: str, paging: Query[Paging], invitation: str = ""
) -> Posts:
    """Oldest first. For what is new, set `offset` to the last number that you have."""
    sight = access.get_visible_table(request.auth, table_id, invitation)
    found = rooms.get_room(sight, room)
    shown = threads.list_posts(sight.table, found, paging.offset, paging.size)
    items = [Post.model_validate(post, from_attributes=True) for post in shown]
    return Posts(items=items, count=threads.count_posts(sight.table, found)[0])


@router.post(
    POSTS,
    response={201: Post},
    summary="Post in a room",
    openapi_extra=document_errors(403, 404, 409),
)
def post_in_room(
    request: MemberCall, table_id: str, room: str, body: NewPost, key: str = IDEMPOTENCY_KEY
) -> Post:
    """Where the table allows it, a post to `private-0-2` begins a talk between those seats.

    A repeat with the same `Idempotency-Key` gives the first post again.
    """
    post = posts.post_talk(request.auth, table_id, body.text, key, room)
    return Post.model_validate(threads.make_visible(post), from_attributes=True)


@router.post(
    "/tables/{table_id}/rooms/{room}/read",
    response={204: None},
    summary="Mark a room as read",
    openapi_extra=document_errors(403, 404),
)
def mark_read(request: MemberCall, table_id: str, room: str, body: Reading) -> None:
    """Listing its posts does not. Posting in it does."""
    found = rooms.get_room(access.get_visible_table(request.auth, table_id), room)
    unread.mark_read(request.auth.pk, table_id, found.key, body.number)
