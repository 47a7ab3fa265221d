"""The desk's page for hiding a post."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext, gettext_lazy

from accounts.models import User
from accounts.requests import MemberRequest
from games.desk import authority
from games.desk.deeds import LONGEST_REASON, Deed
from games.engine.events import announce
from games.engine.phrases import _
from games.tables import access
from games.tables.speech import named
from games.talk import hiding, reading


class Hiding(forms.Form):
    post = forms.RegexField(
        r"^[0-9]{1,9}\.[1-9][0-9]{0,8}$",
        widget=forms.HiddenInput,
        error_messages=dict.fromkeys(["required", "invalid"], gettext_lazy("Choose a post.")),
    )
    reason = forms.CharField(label=gettext_lazy("Reason"), max_length=LONGEST_REASON)


def hide(dealer: User, table_id: str, thread: int, number: int, reason: str) -> None:
    with authority.dealing(dealer, table_id) as held:
        author = hiding.hide(held, thread, number)
        deed = Deed(dealer, _("Hid a post by {author}.", author=named(author)), reason)
        held.publish(announce("hid", deed.signed))
        deed.record(held.table, author)


def _note_reading(dealer: User, table_id: str) -> None:
    with authority.dealing(dealer, table_id) as held:
        deed = Deed(dealer, _("Read the table talk."))
        held.publish(announce("read", deed.signed))
        deed.record(held.table)


@login_required
def posts(request: MemberRequest, table_id: str) -> HttpResponse:
    authority.require(request.user, table_id)
    sight = access.look_past_privacy(table_id)
    form = Hiding(request.POST if "hide" in request.POST else None)
    is_private = sight.table.private and not sight.table.is_hosted_by(request.user)
    if form.is_valid():
        thread, number = map(int, form.cleaned_data["post"].split("."))
        hide(request.user, table_id, thread, number, form.cleaned_data["reason"])
        messages.success(request, gettext("The post is hidden, and the table’s log says so."))
        form = Hiding()
    elif is_private and request.method == "POST":
        _note_reading(request.user, table_id)
    threads = {}
    # A private table's talk is shown only in answer to something that its players see logged.
    if request.method == "POST" or not is_private:
        threads = {hiding.TABLE_TALK: reading.table_talk(sight), **reading.published_diaries(sight)}
    context = {"table": sight.table, "form": form, "threads": threads}
    return render(request, "desk/posts.html", context, status=422 if form.errors else 200)
