"""The desk's page for one table."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import User
from accounts.requests import MemberRequest
from games.desk import authority, naming, one_table, reading
from games.engine.phrases import _
from games.notices import outbox
from games.tables import access
from games.tables.models import IN_PLAY, Status
from games.tables.refusals import Refusal
from league.desk import tables_forms as forms
from league.desk.tables_look import look

LATEST_ENTRIES = 20


@transaction.atomic
def _name(dealer: User, table_id: str, member: User, reason: str) -> None:
    naming.name(dealer, table_id, member, reason)
    news = _("You are named to deal at a table: {reason}", reason=reason)
    key = f"named {table_id} {timezone.now().timestamp()}"
    outbox.notify([member], key, news, reverse("desk-table", args=[table_id]))


POWERS: dict[type[forms.Power], Callable[..., None]] = {
    forms.Pause: one_table.pause,
    forms.Resume: one_table.resume,
    forms.Extend: one_table.extend,
    forms.Replace: one_table.replace,
    forms.SeatBot: one_table.seat_bot,
    forms.Name: _name,
    forms.Dismiss: naming.dismiss,
    forms.Void: one_table.void,
}


@login_required
def table(request: MemberRequest, table_id: str) -> HttpResponse:
    dealer, status = request.user, 200
    authority.require(dealer, table_id)
    sight = access.look_past_privacy(table_id)
    state, named = sight.table.status, [*naming.dealers_of(table_id)]
    is_contested = state in IN_PLAY and not sight.table.is_practice
    people = (player.name for player in sight.players if not player.bot_level)
    applies = {
        forms.Pause(request): state == Status.RUNNING,
        forms.Resume(request): state == Status.PAUSED,
        forms.Extend(request): is_contested,
        forms.Replace(request).among(player.name for player in sight.players): is_contested,
        forms.SeatBot(request).among(people): is_contested,
        forms.Name(request): dealer.is_staff and state != Status.VOID,
        forms.Dismiss(request): dealer.is_staff and bool(named),
        forms.Look(request): state in IN_PLAY,
        forms.Void(request): state in (*IN_PLAY, Status.FINISHED),
    }
    for form in (each for each in applies if each.is_bound):
        status = 422
        try:
            if form.is_valid():
                if isinstance(form, forms.Look):
                    return look(request, sight, **form.cleaned_data)
                POWERS[type(form)](dealer, table_id, **form.cleaned_data)
                messages.success(request, gettext("It is done, and it is in the table’s log."))
                return redirect("desk-table", table_id)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
    context = {
        "sight": sight,
        "table": sight.table,
        "is_visible": not sight.table.private or sight.table.is_hosted_by(dealer),
        "named": named,
        "powers": [form for form in applies if applies[form] or form.is_bound],
        "lines": reading.lines(reading.entries_at(sight.table)[:LATEST_ENTRIES]),
    }
    return render(request, "desk/table.html", context, status=status)
