"""The desk's page for hiding a post."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.middleware import MemberRequest
from accounts.models import User
from games.engine.events import announce
from games.engine.phrases import phrase
from games.moderation import permissions
from games.moderation.audit import AuditEntry
from games.tables import access
from games.tables.rendering.sentences import refer_to
from games.talk.posts import TABLE_TALK, hide_post
from games.talk.threads import get_table_talk, list_published_diaries
from league.views.desk.forms import HidePostForm


def hide_and_log(dealer: User, table_id: str, thread: int, number: int, reason: str) -> None:
    with permissions.lock_as_dealer(dealer, table_id) as locked:
        author = hide_post(locked, thread, number)
        entry = AuditEntry(
            dealer, phrase("Hid a post by {author}.", author=refer_to(author)), reason
        )
        locked.publish(announce("hid", entry.signed))
        entry.record(locked.table, author)


def _note_reading(dealer: User, table_id: str) -> None:
    with permissions.lock_as_dealer(dealer, table_id) as locked:
        entry = AuditEntry(dealer, phrase("Read the table talk."))
        locked.publish(announce("read", entry.signed))
        entry.record(locked.table)


@login_required
def posts(request: MemberRequest, table_id: str) -> HttpResponse:
    permissions.require_authority(request.user, table_id)
    sight = access.get_table_for_dealer(table_id)
    form = HidePostForm(request.POST if "hide" in request.POST else None)
    is_private = sight.table.private and not sight.table.is_hosted_by(request.user)
    if form.is_valid():
        thread, number = map(int, form.cleaned_data["post"].split("."))
        hide_and_log(request.user, table_id, thread, number, form.cleaned_data["reason"])
        messages.success(request, _("The post is hidden, and the table’s log says so."))
        form = HidePostForm()
    elif is_private and request.method == "POST":
        _note_reading(request.user, table_id)
    threads = {}
    # A private table's talk is shown only after a POST, which is logged for its players.
    if request.method == "POST" or not is_private:
        threads = {TABLE_TALK: get_table_talk(sight), **list_published_diaries(sight)}
    context = {"table": sight.table, "form": form, "threads": threads}
    return render(request, "desk/posts.html", context, status=422 if form.errors else 200)
