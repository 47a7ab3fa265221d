"""The forms for talk and the diary."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.middleware import MemberRequest
from games.talk import posts, unread
from games.talk.rooms import TABLE_TALK
from league.common.errors import wants_json
from league.common.pagination import read_number
from league.submissions.middleware import idempotent, make_idempotency_key, repeatable
from league.views.table.decorators import table_form


@idempotent
@table_form("#talk")
def say(request: MemberRequest, table_id: str) -> HttpResponse | None:
    form = request.POST
    room = form.get("room", TABLE_TALK.key)
    posts.post_talk(request.user, table_id, form.get("talk", ""), make_idempotency_key(form), room)
    return None if wants_json(request) else _return_to(table_id, room)


@idempotent
@table_form("#diary")
def confess(request: MemberRequest, table_id: str) -> None:
    form = request.POST
    posts.post_to_diary(request.user, table_id, form.get("diary", ""), make_idempotency_key(form))


@repeatable
@table_form()
def mark_read(request: MemberRequest, table_id: str) -> HttpResponse:
    """The page's script sends this once the posts are on the screen."""
    room, number = request.POST.get("room", ""), read_number(request.POST.get("number", ""))
    unread.mark_read(request.user.pk, table_id, room, number)
    return HttpResponse(status=204) if wants_json(request) else _return_to(table_id, room)


@table_form("#diary")
def publish_diary(request: MemberRequest, table_id: str) -> None:
    posts.publish_diary(request.user, table_id)


def _return_to(table_id: str, room: str) -> HttpResponse:
    query = None if room == TABLE_TALK.key else {"room": room}
    return redirect(reverse("table", args=[table_id], query=query, fragment="talk"))
