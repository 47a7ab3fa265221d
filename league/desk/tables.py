"""The desk's list of tables, and the powers over all of them."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.requests import MemberRequest
from games.desk import all_tables, authority
from games.tables import access
from games.tables.models import IN_PLAY, Occupancy, Status, Table
from games.tables.refusals import Refusal
from league.desk import tables_forms as forms
from league.pages.paging import page_of

SHELVES = {
    "running": IN_PLAY,
    "paused": [Status.PAUSED],
    "open": [Status.OPEN],
    "over": [Status.FINISHED, Status.VOID],
}
POWERS: dict[type[forms.Power], Callable[..., all_tables.Tally]] = {
    forms.PauseAll: all_tables.pause,
    forms.ResumeAll: all_tables.resume,
    forms.ExtendAll: all_tables.extend,
}


@login_required
def tables(request: MemberRequest) -> HttpResponse:
    dealer, status = request.user, 200
    theirs = authority.tables_of(dealer)
    if dealer.is_suspended or not (dealer.is_staff or theirs.exists()):
        raise PermissionDenied
    powers = [form(request) for form in POWERS]
    for form in (each for each in powers if each.is_bound):
        authority.require_dealer(dealer)
        status = 422
        try:
            if form.is_valid():
                tally = POWERS[type(form)](dealer, **form.cleaned_data)
                done = _("It is done. Tables changed: %(changed)d. Left as they were: %(left)d.")
                messages.success(request, done % vars(tally))
                return redirect("desk-tables")
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status

    search, shelf = forms.Search(request.GET), request.GET.get("show", "")
    shelf = shelf if shelf in SHELVES else "running"
    found = theirs.filter(status__in=SHELVES[shelf])
    if search.is_valid() and (text := search.cleaned_data["find"]):
        sat = Occupancy.objects.filter(user__in=User.objects.holding(text)).values("table")
        begun = Table.objects.filter(pk__startswith=text.lower()).values("pk")
        # By leaving out the other shelves, or SQLite would go through the whole of this one.
        others = [each for each in Status if each not in SHELVES[shelf]]
        found = theirs.filter(pk__in=sat.union(begun)).exclude(status__in=others)
    page = page_of(request, found.order_by("-created_at", "pk"))
    sights = {sight.table.pk: sight for sight in access.look_at_all(dealer, page)}
    context = {
        "powers": powers if dealer.is_staff else [],
        "search": search,
        "shelf": shelf,
        "page": page,
        # With no sight, a private table is listed without its players.
        "rows": [(table, sights.get(table.pk)) for table in page],
    }
    return render(request, "desk/tables.html", context, status=status)
