"""Finding a table, and opening one."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.requests import MemberRequest
from games.tables import access, opening, plugins
from games.tables.models import IN_PLAY, UNFINISHED, Status
from games.tables.refusals import Refusal
from league import rates
from league.pages.paging import page_of
from league.pages.table_terms import TableTerms

SHELVES = {"open": UNFINISHED, "running": IN_PLAY, "finished": [Status.FINISHED]}


def lobby(request: HttpRequest) -> HttpResponse:
    shelf = request.GET.get("show", "")
    shelf = shelf if shelf in SHELVES else "open"
    user, statuses = request.user, SHELVES[shelf]
    tables = access.with_a_seat_to_take(user) if shelf == "open" else access.visible_to(user)
    count = None if shelf == "open" else access.count_visible(user, statuses)
    page = page_of(request, tables.filter(status__in=statuses).only("pk"), count)
    context = {
        "games": plugins.playable().values(),
        "shelf": shelf,
        "page": page,
        "sights": access.look_at_all(user, page),
    }
    return render(request, "lobby.html", context)


@login_required
def new_table(request: MemberRequest, game: str) -> HttpResponse:
    ruleset = plugins.playable().get(game)
    if ruleset is None:
        raise Http404
    sent = request.POST if request.method == "POST" else None
    form = TableTerms(ruleset, sent, for_dealer=request.user.is_dealer)
    status = 422 if form.errors else 200
    if form.is_valid():
        try:
            rates.spend(f"member {request.user.pk}")
            return redirect(opening.open_table(request.user, game, **form.terms()))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
    return render(request, "new_table.html", {"game": ruleset, "form": form}, status=status)
