"""Taking and leaving a seat, and the host's buttons."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.requests import MemberRequest
from games.tables import seating
from games.tables.levels import Level
from league.pages.forms import table_form


@table_form()
def join(request: MemberRequest, table_id: str) -> None:
    seating.join(request.user, table_id, request.POST.get("invitation", ""))


@table_form()
def leave(request: MemberRequest, table_id: str) -> HttpResponse:
    seating.leave(request.user, table_id)
    messages.success(request, _("You have left the table."))
    return redirect("lobby")


@table_form()
def start(request: MemberRequest, table_id: str) -> None:
    seating.start(request.user, table_id)


@table_form()
def fill(request: MemberRequest, table_id: str) -> None:
    seating.fill(request.user, table_id, request.POST.get("level", Level.WEAK))


@table_form()
def cancel(request: MemberRequest, table_id: str) -> HttpResponse:
    seating.cancel(request.user, table_id)
    messages.success(request, _("The table is cancelled."))
    return redirect("lobby")
