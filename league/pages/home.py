"""The home page, and the rules."""

from datetime import UTC, datetime

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games.tables import access, plugins
from games.tables.models import UNFINISHED, Status

RECENT_RESULTS = 5
NEVER = datetime.max.replace(tzinfo=UTC)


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
    over = mine.filter(status__in=[Status.FINISHED, Status.VOID])
    abandoned = Q(status=Status.VOID, is_practice=True)
    finished = over.exclude(abandoned).order_by("-ended_at", "pk")[:RECENT_RESULTS]
    owed = {sight.table.pk: sight for sight in current if sight.task}
    others = [sight for sight in current if sight.table.pk not in owed]
    context = {
        "games": playable,
        "owed": sorted(owed.values(), key=lambda sight: sight.deadline or NEVER),
        "others": [sight for sight in others if not sight.is_out],
        "watching": [sight for sight in others if sight.is_out],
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
