"""The desk's pages for a table's talk: reading a room, hiding a post, and speaking as dealer."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.middleware import MemberRequest
from games.exceptions import NotFound
from games.moderation import inspection, permissions
from games.tables import access, spectators
from games.tables.sight import VisibleTable
from games.talk import rooms, threads
from games.talk.posts import hide_post, post_as_dealer
from games.talk.rooms import SPECTATORS_ROOM, TABLE_TALK, Room
from league.common.pagination import read_number
from league.submissions.middleware import idempotent, make_idempotency_key
from league.views.desk.forms import HidePostForm


@login_required
def posts(request: MemberRequest, table_id: str) -> HttpResponse:
    """What is private is shown only after a POST, which is logged for the table's players."""
    dealer, is_post = request.user, request.method == "POST"
    permissions.require_authority(dealer, table_id)
    sight = access.get_table_for_dealer(table_id)
    asked, public = request.POST if is_post else request.GET, rooms.list_rooms(sight)
    if sight.table.phase and spectators.is_spectator(dealer, sight.table):
        public[SPECTATORS_ROOM.key] = SPECTATORS_ROOM
    form = HidePostForm(request.POST if "hide" in request.POST else None)
    is_hiding = form.is_valid()
    key, number = form.cleaned_data["post"] if is_hiding else (asked.get("room", TABLE_TALK.key), 0)
    is_private = sight.table.private and not sight.table.is_hosted_by(dealer)
    room = _find_public_room(public, key)
    if room is None and is_post and not key.isdigit():
        teams = inspection.inspect_room(dealer, table_id)
        room = rooms.list_every_room(sight, teams).get(key)
    elif is_private and is_post and not is_hiding:
        inspection.inspect_talk(dealer, table_id)
    if room is None:
        raise NotFound(_("There is no such room."))
    if is_hiding:
        hide_post(dealer, table_id, room, number, form.cleaned_data["reason"])
        messages.success(request, _("The post is hidden, and the table’s log says so."))
        form = HidePostForm()
    before, size = read_number(asked.get("before", "")), threads.MAX_POSTS_ON_A_PAGE
    is_shown = is_post or not is_private
    context = {
        "form": form,
        "room": room,
        "rooms": [*public.values()],
        "thread": threads.get_thread(sight.table, room, size, before) if is_shown else None,
        "before": before,
        "is_logged": is_private or room.key not in public,
        **build_speaking_context(sight),
    }
    return render(request, "desk/posts.html", context, status=422 if form.errors else 200)


def _find_public_room(public: dict[str, Room], key: str) -> Room | None:
    """By its key or, as release 0.1.0 named it, by its diarist's number, with 0 for the table."""
    diaries = {str(each.diarist.gambler_number): each for each in public.values() if each.diarist}
    return (public | diaries).get(TABLE_TALK.key if key == "0" else key)


def build_speaking_context(sight: VisibleTable) -> dict[str, object]:
    return {"sight": sight, "table": sight.table, "confessionals": rooms.list_confessionals(sight)}


@idempotent
@login_required
def speak(request: MemberRequest, table_id: str) -> HttpResponse:
    if request.method == "POST":
        form = request.POST
        text, room = form.get("talk", ""), form.get("room", TABLE_TALK.key)
        post_as_dealer(request.user, table_id, text, make_idempotency_key(form), room)
        messages.success(request, _("It is posted, marked as the dealer’s."))
    return redirect("desk-posts", table_id)
