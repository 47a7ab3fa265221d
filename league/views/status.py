"""How the machinery is doing, for monitors and for dealers."""

from datetime import datetime, timedelta

from django.contrib import messages
from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.middleware import MemberRequest, sessionless
from games.clock import sweep
from games.moderation import tables
from games.notices import outbox
from games.tables.models import Status, Table
from games.tables.timing import grace
from league.common.decorators import dealers_only
from league.common.pagination import paginate

MAX_SILENCE = timedelta(seconds=30)


@sessionless
@require_safe
def health(request: HttpRequest) -> JsonResponse:
    """200 while players can be served. It ignores the sweep, which waits for this."""
    return JsonResponse(_describe_clock())


@sessionless
@require_safe
def clock_health(request: HttpRequest) -> JsonResponse:
    """200 only while the sweep is running too."""
    pulse = _describe_clock()
    return JsonResponse(pulse, status=200 if pulse["clock"] == "running" else 503)


def _describe_clock() -> dict[str, str]:
    clock = "running" if is_clock_running(grace.get_last_beat()) else "stopped"
    return {"web": "running", "clock": clock}


def is_clock_running(beat: datetime | None) -> bool:
    return beat is not None and timezone.now() - beat <= MAX_SILENCE


@dealers_only
def status(request: MemberRequest) -> HttpResponse:
    now, beat = timezone.now(), grace.get_last_beat()
    paused = Table.objects.filter(status=Status.PAUSED)
    context = {
        "beat": beat,
        "is_running": is_clock_running(beat),
        "backlog": sweep.find_overdue_tables(now).count()
        + sweep.find_startable_tables(now).count(),
        "unsent": outbox.list_unsent().count(),
        "page": paginate(
            request, paused.order_by(Case(When(fault="", then=1), default=0), "created_at", "pk")
        ),
        "own": {*paused.filter(occupancies__user=request.user)},
    }
    return render(request, "status.html", context)


@require_POST
@dealers_only
def resume(request: MemberRequest, table_id: str) -> HttpResponse:
    tables.resume_table(request.user, table_id)
    messages.success(request, _("The table is running again."))
    return redirect("status")
