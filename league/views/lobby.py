"""Finding a table, and opening one."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.middleware import MemberRequest
from games.exceptions import ActionError
from games.tables import access, plugins
from games.tables.actions import opening
from games.tables.models import IN_PLAY, UNFINISHED, Status
from league.common import rates
from league.common.forms import TableTermsForm
from league.common.pagination import paginate

SHELVES = {"open": UNFINISHED, "running": IN_PLAY, "finished": [Status.FINISHED]}


def lobby(request: HttpRequest) -> HttpResponse:
    shelf = request.GET.get("show", "")
    shelf = shelf if shelf in SHELVES else "open"
    user, statuses = request.user, SHELVES[shelf]
    tables = access.list_joinable(user) if shelf == "open" else access.list_visible(user)
    count = None if shelf == "open" else access.count_visible(user, statuses)
    page = paginate(request, tables.filter(status__in=statuses).only("pk"), count)
    context = {
        "games": plugins.list_playable().values(),
        "shelf": shelf,
        "page": page,
        "sights": lambda: access.get_visible_tables(user, page),
        "list_key": access.make_list_key(page),
    }
    return render(request, "lobby.html", context)


@login_required
def new_table(request: MemberRequest, game: str) -> HttpResponse:
    ruleset = plugins.list_playable().get(game)
    if ruleset is None:
        raise Http404
    sent = request.POST if request.method == "POST" else None
    form = TableTermsForm(ruleset, sent, request.user, request.GET.get("format", ""))
    status = 422 if form.errors else 200
    if form.is_valid():
        try:
            rates.count_request(f"member {request.user.pk}")
            return redirect(opening.open_table(request.user, game, **form.terms()))
        except ActionError as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
    return render(request, "new_table.html", {"game": ruleset, "form": form}, status=status)
