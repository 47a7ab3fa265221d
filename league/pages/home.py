"""The home page, and the rules."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games.tables import access, plugins
from games.tables.models import UNFINISHED, Status

RECENT_RESULTS = 5


def home(request: HttpRequest) -> HttpResponse:
    user, playable = request.user, plugins.playable().values()
    if not user.is_authenticated:
        return render(request, "welcome.html", {"games": playable})
    mine = access.seated_at(user)
    current = access.look_at_all(
        user, mine.filter(status__in=UNFINISHED).order_by("created_at", "pk")
    )
    practising = [sight for sight in current if sight.table.is_practice]
    current = [sight for sight in current if not sight.table.is_practice]
    finished = mine.filter(status=Status.FINISHED).order_by("-ended_at", "pk")[:RECENT_RESULTS]
    owed = {
        sight.table.pk: (sight.deadline, sight)
        for sight in current
        if sight.todo and sight.deadline
    }
    context = {
        "games": playable,
        "owed": [sight for _deadline, sight in sorted(owed.values(), key=lambda pair: pair[0])],
        "others": [sight for sight in current if sight.table.pk not in owed],
        "practising": practising,
        "finished": access.look_at_all(user, finished),
    }
    return render(request, "home.html", context)


def games(request: HttpRequest) -> HttpResponse:
    return render(request, "games.html", {"games": plugins.playable().values()})


def rules(request: HttpRequest, game: str) -> HttpResponse:
    ruleset = plugins.playable().get(game)
    if ruleset is None:
        raise Http404
    half = plugins.web_half(ruleset)
    context = {"game": ruleset, "text": half.templates("rules"), **half.rules()}
    return render(request, "rules.html", context)
