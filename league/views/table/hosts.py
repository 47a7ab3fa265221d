"""A host's forms for their co-hosts."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.middleware import MemberRequest
from games.tables.actions import hosting
from league.common.members import get_member
from league.views.table.decorators import table_form


@table_form("#hosts")
def add_host(request: MemberRequest, table_id: str) -> None:
    hosting.add_cohost(request.user, table_id, get_member(request.POST.get("name", "")))


@table_form("#hosts")
def remove_host(request: MemberRequest, table_id: str) -> HttpResponse | None:
    member = get_member(request.POST.get("name", ""))
    hosting.remove_host(request.user, table_id, member)
    if member != request.user:
        return None
    messages.success(request, _("You no longer host that table."))
    return redirect("home")
