"""The dealers' view of the machinery."""

from django.contrib import messages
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
from league.desk.access import dealers_only
from league.pages.health import is_clock_running


@dealers_only
def status(request: MemberRequest) -> HttpResponse:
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
@dealers_only
def resume(request: MemberRequest, table_id: str) -> HttpResponse:
    one_table.resume(request.user, table_id)
    messages.success(request, _("The table is running again."))
    return redirect("status")
