from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.models import User
from games.tables import access
from games.tables.models import UNFINISHED, Status
from league.pages.paging import page_of
from league.pages.placings import placings
from league.standings import ledger


def standings(request: HttpRequest) -> HttpResponse:
    return render(request, "standings.html", {"page": page_of(request, ledger.standings())})


def player(request: HttpRequest, number: int) -> HttpResponse:
    member = get_object_or_404(User, gambler_number=number)
    theirs = access.visible_to(request.user).filter(pk__in=access.seated_at(member))
    page = page_of(request, theirs.filter(status=Status.FINISHED).order_by("-ended_at", "pk"))
    context = {
        "member": member,
        "standing": ledger.standing_of(member),
        "current": access.look_at_all(request.user, theirs.filter(status__in=UNFINISHED)),
        "page": page,
        "history": [
            (sight.table, placing)
            for sight in access.look_at_all(request.user, page)
            for placing in placings(sight)
            if placing.sitter.gambler_number == number
        ],
    }
    return render(request, "player.html", context)
