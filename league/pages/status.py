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
from games.desk import one_table
from games.notices import outbox
from games.tables import grace
from games.tables.models import Status, Table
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
        "own": {*Table.objects.filter(status=Status.PAUSED, occupancies__user=request.user)},
    }
    return render(request, "status.html", context)


@require_POST
@login_required
def resume(request: MemberRequest, table_id: str) -> HttpResponse:
    _require_dealer(request)
    one_table.resume(request.user, table_id)
    messages.success(request, _("The table is running again."))
    return redirect("status")


def _require_dealer(request: MemberRequest) -> None:
    if not request.user.is_staff or request.user.is_suspended:
        raise PermissionDenied
