"""Taking and leaving a seat, the host's buttons, and beginning or giving up practice."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.middleware import MemberRequest
from games.exceptions import Forbidden
from games.tables import plugins
from games.tables.actions import practice, rematch, seating
from games.tables.models import Level
from league.common import rates
from league.common.members import get_member
from league.views.table.decorators import table_form


@table_form()
def join(request: MemberRequest, table_id: str) -> None:
    seating.join_table(request.user, table_id, request.POST.get("invitation", ""))


@table_form()
def leave(request: MemberRequest, table_id: str) -> HttpResponse:
    seating.leave_table(request.user, table_id)
    messages.success(request, _("You have left the table."))
    return redirect("lobby")


@table_form("#guest-list")
def reserve(request: MemberRequest, table_id: str) -> None:
    seating.reserve_seat(request.user, table_id, get_member(request.POST.get("keep_for", "")))


@table_form("#guest-list")
def remove(request: MemberRequest, table_id: str) -> None:
    seating.remove_player(request.user, table_id, get_member(request.POST.get("name", "")))


@table_form()
def start(request: MemberRequest, table_id: str) -> None:
    seating.start_table(request.user, table_id)


@table_form()
def fill(request: MemberRequest, table_id: str) -> None:
    seating.fill_with_bots(request.user, table_id, request.POST.get("level", Level.WEAK))


@table_form()
def cancel(request: MemberRequest, table_id: str) -> HttpResponse:
    seating.cancel_table(request.user, table_id)
    messages.success(request, _("The table is cancelled."))
    return redirect("lobby")


@table_form()
def play_again(request: MemberRequest, table_id: str) -> HttpResponse:
    if request.user.is_guest:
        raise Forbidden(_("A guest begins each game from the front page."), "guest")
    return redirect(rematch.play_again(request.user, table_id))


@table_form()
def decline_rematch(request: MemberRequest, table_id: str) -> None:
    rematch.decline_rematch(request.user, table_id)


@login_required
def practise(request: MemberRequest, game: str) -> HttpResponse:
    ruleset = plugins.list_practisable().get(game)
    if ruleset is None:
        raise Http404
    if request.method != "POST":  # A GET arrives here after signing in on the way.
        return redirect("home")
    rates.count_request(f"member {request.user.pk}")
    return redirect(
        practice.begin_practice(request.user, ruleset, request.POST.get("level", Level.WEAK))
    )


@table_form()
def abandon(request: MemberRequest, table_id: str) -> HttpResponse:
    practice.abandon_practice(request.user, table_id)
    messages.success(request, _("The practice game is abandoned."))
    return redirect("home")
