"""The dealers' view of the machinery."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.requests import MemberRequest
from games.clock import sweep
from games.notices import outbox
from games.tables import access, grace, pausing
from games.tables.models import Status, Table
from games.tables.refusals import Conflict, Forbidden, Unknown
from league.pages.health import is_clock_running


@login_required
def status(request: MemberRequest) -> HttpResponse:
    _require_dealer(request)
    now, beat = timezone.now(), grace.last_beat()
    context = {
        "beat": beat,
        "is_running": is_clock_running(beat),
        "backlog": sweep.overdue(now).count() + sweep.startable(now).count(),
        "unsent": outbox.unsent().count(),
        "paused": Table.objects.filter(status=Status.PAUSED).order_by("created_at", "pk"),
        "own": {*access.seated_at(request.user).filter(status=Status.PAUSED)},
    }
    return render(request, "status.html", context)


@require_POST
@login_required
def resume(request: MemberRequest, table_id: str) -> HttpResponse:
    _require_dealer(request)
    if access.seated_at(request.user).filter(pk=table_id).exists():
        raise Forbidden(_("You play at this table, so another dealer must resume it."))
    try:
        pausing.resume(table_id)
    except Unknown:
        # The same answer as for a private table that is running, which is no dealer's business.
        raise Conflict(_("This table is not paused.")) from None
    messages.success(request, _("The table is running again."))
    return redirect("status")


def _require_dealer(request: MemberRequest) -> None:
    if not request.user.is_staff:
        raise PermissionDenied
