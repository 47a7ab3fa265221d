"""The desk's list of tables, and its page for one."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import guests
from accounts.middleware import MemberRequest
from accounts.models import User
from games.engine.phrases import phrase
from games.exceptions import ActionError
from games.moderation import audit, dealers, inspection, permissions
from games.moderation.all_tables import (
    Tally,
    extend_all_tables,
    pause_all_tables,
    resume_all_tables,
)
from games.moderation.tables import (
    extend_table,
    hand_over_table,
    pause_table,
    replace_player,
    resume_table,
    seat_bot,
    void_table,
)
from games.notices import outbox
from games.tables import access, faults, plugins
from games.tables.models import IN_PLAY, UNFINISHED, Occupancy, Status, Table, filter_hiding_names
from games.tables.sight import VisibleTable
from games.talk import rooms, threads
from league.common.pagination import paginate
from league.views.desk import forms
from league.views.desk.posts import build_speaking_context

SHELVES = {
    "running": IN_PLAY,
    "paused": [Status.PAUSED],
    "open": [Status.OPEN],
    "over": [Status.FINISHED, Status.VOID],
}
LEAGUE_POWERS: dict[type[forms.PowerForm], Callable[..., Tally | None]] = {
    forms.PauseAllForm: pause_all_tables,
    forms.ResumeAllForm: resume_all_tables,
    forms.ExtendAllForm: extend_all_tables,
}
LATEST_ENTRIES = 20


@login_required
def tables(request: MemberRequest) -> HttpResponse:
    dealer, status = request.user, 200
    theirs = permissions.list_dealers_tables(dealer)
    if dealer.is_suspended or not (dealer.is_staff or theirs.exists()):
        raise PermissionDenied
    powers = [form(request) for form in LEAGUE_POWERS]
    for form in (each for each in powers if each.is_bound):
        permissions.require_dealer(dealer)
        status = 422
        try:
            if form.is_valid():
                done = _("It is done. Tables changed: %(changed)d. Left as they were: %(left)d.")
                if tally := LEAGUE_POWERS[type(form)](dealer, **form.cleaned_data):
                    messages.success(request, done % vars(tally))
                return redirect("desk-tables" if tally else "desk-work")
        except ActionError as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status

    search, shelf = forms.TableSearchForm(request.GET), request.GET.get("show", "")
    shelf = shelf if shelf in SHELVES else "running"
    found = theirs.filter(status__in=SHELVES[shelf]).exclude(host__in=guests.list_guests())
    if search.is_valid() and (text := search.cleaned_data["find"]):
        seats = Occupancy.objects.exclude(filter_hiding_names("table__"))
        sat = seats.filter(user__in=User.objects.holding(text)).values("table")
        begun = Table.objects.filter(pk__startswith=text.lower()).values("pk")
        # Exclude the other statuses: with a filter, SQLite would read every table of this one.
        others = [each for each in Status if each not in SHELVES[shelf]]
        found = theirs.filter(pk__in=sat.union(begun)).exclude(status__in=others)
    page = paginate(request, found.order_by("-created_at", "pk"))
    sights = {sight.table.pk: sight for sight in access.get_visible_tables(dealer, page)}
    context = {
        "powers": powers if dealer.is_staff else [],
        "search": search,
        "shelf": shelf,
        "page": page,
        # A private table that the dealer may not see is listed without its players.
        "rows": [(table, sights.get(table.pk)) for table in page],
    }
    return render(request, "desk/tables.html", context, status=status)


@transaction.atomic
def _name_dealer(dealer: User, table_id: str, member: User, reason: str) -> None:
    dealers.name_table_dealer(dealer, table_id, member, reason)
    news = phrase("You are named to deal at a table: {reason}", reason=reason)
    key = f"named {table_id} {timezone.now().timestamp()}"
    outbox.notify([member], key, news, reverse("desk-table", args=[table_id]))


TABLE_POWERS: dict[type[forms.PowerForm], Callable[..., None]] = {
    forms.PauseForm: pause_table,
    forms.ResumeForm: resume_table,
    forms.ExtendForm: extend_table,
    forms.ReplaceForm: replace_player,
    forms.SeatBotForm: seat_bot,
    forms.HandOverForm: hand_over_table,
    forms.NameDealerForm: _name_dealer,
    forms.DismissDealerForm: dealers.dismiss_table_dealer,
    forms.VoidForm: void_table,
}


@login_required
def table(request: MemberRequest, table_id: str) -> HttpResponse:
    dealer, status = request.user, 200
    permissions.require_authority(dealer, table_id)
    sight = access.get_table_for_dealer(table_id)
    state, named = sight.table.status, [*dealers.list_table_dealers(table_id)]
    is_contested = state in IN_PLAY and not sight.table.is_practice
    people = (player for player in sight.players if not player.bot_level)
    applies = {
        forms.PauseForm(request): state == Status.RUNNING,
        forms.ResumeForm(request): state == Status.PAUSED,
        forms.ExtendForm(request): is_contested and not sight.table.waits_for_host,
        forms.ReplaceForm(request).among(sight.players): is_contested,
        forms.SeatBotForm(request).among(people): is_contested
        and not (sight.table.is_hosted or sight.table.people_only),
        forms.HandOverForm(request): sight.table.is_hosted and state in UNFINISHED,
        forms.NameDealerForm(request): dealer.is_staff and state != Status.VOID,
        forms.DismissDealerForm(request): dealer.is_staff and bool(named),
        forms.InspectionForm(request): state in IN_PLAY,
        forms.VoidForm(request): state in (*IN_PLAY, Status.FINISHED),
    }
    for form in (each for each in applies if each.is_bound):
        status = 422
        try:
            if form.is_valid():
                if isinstance(form, forms.InspectionForm):
                    return _render_inspection(request, sight, **form.cleaned_data)
                TABLE_POWERS[type(form)](dealer, table_id, **form.cleaned_data)
                messages.success(request, _("It is done, and it is in the table’s log."))
                return redirect("desk-table", table_id)
        except ActionError as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
    context = {
        "sight": sight,
        "table": sight.table,
        "is_visible": not sight.table.private or sight.table.is_hosted_by(dealer),
        "named": named,
        "powers": [form for form in applies if applies[form] or form.is_bound],
        "lines": audit.render_entries(audit.list_entries_at(sight.table)[:LATEST_ENTRIES]),
    }
    return render(request, "desk/table.html", context, status=status)


def _render_inspection(
    request: MemberRequest, sight: VisibleTable, reason: str, diaries: bool
) -> HttpResponse:
    table = sight.table
    seen = inspection.inspect_hands(request.user, table.pk, reason, diaries=diaries)
    with faults.contain_faults(table.pk, pause=False):
        half = plugins.get_web_half(table.ruleset)
        inner = {"sight": sight, "view": seen.view, **half.dealer(seen.view)}
        hands = render_to_string(half.templates("dealer"), inner)
    every = rooms.list_every_room(sight, seen.teams).values() if diaries else ()
    context = {
        "hands": hands,
        "names": seen.names,
        "diaries": diaries,
        "threads": threads.list_latest_threads(
            table, [each for each in every if not each.is_public]
        ),
        **build_speaking_context(sight),
    }
    return render(request, "desk/look.html", context)
