"""The desk's pages for merging two players or two games: choose, see what follows, confirm."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.middleware import MemberRequest
from accounts.models import User
from games.moderation.models import HouseRules
from league.common.decorators import dealers_only
from league.common.errors import show_errors_on
from league.common.progress import redirect_after_work
from league.standings import ledger, titles
from league.standings.views.bookings import MAX_SUGGESTED
from league.transfer import merges, placeholders
from league.transfer.forms import MergeGamesForm, MergePlayersForm

MAX_DUPLICATES_SHOWN = 20


@dealers_only
def merge_players(request: MemberRequest) -> HttpResponse:
    form = MergePlayersForm(request.POST or None)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        old, new = form.cleaned_data["old"], form.cleaned_data["new"]
        with show_errors_on(form):
            if "confirm" in request.POST:
                merges.merge_player(request.user, old, new, "keep" in request.POST)
                return _redirect_after_merge(request, old.username, new.username)
            merge = merges.plan_player_merge(old, new)
            context |= _build_preview(merge, old.username, new.username)
    suggested = {
        "placeholders": placeholders.list_unclaimed(),
        "members": User.objects.filter(is_active=True),
    }
    for name, players in suggested.items():
        latest = players.order_by("-gambler_number")[:MAX_SUGGESTED]
        context[name] = sorted(latest.values_list("username", flat=True), key=str.casefold)
    return render(request, "transfer/merge_players.html", context)


@dealers_only
def merge_games(request: MemberRequest) -> HttpResponse:
    form = MergeGamesForm(request.POST or None)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        old, new = form.cleaned_data["old"], form.cleaned_data["new"]
        with show_errors_on(form):
            if "confirm" in request.POST:
                merges.merge_game(request.user, old, new, "keep" in request.POST)
                return _redirect_after_merge(request, old, titles.get_game_title(new))
            merge = merges.plan_game_merge(old, new)
            context |= _build_preview(merge, old, titles.get_game_title(new))
    return render(request, "transfer/merge_games.html", context)


def _build_preview(merge: merges.Merge, old: str, new: str) -> dict[str, Any]:
    return {
        "merge": merge,
        "old": old,
        "new": new,
        "duplicates": merge.duplicates[:MAX_DUPLICATES_SHOWN],
        "zone": HouseRules.current().zone,
    }


def _redirect_after_merge(request: MemberRequest, old: str, new: str) -> HttpResponse:
    done = _("%(old)s is merged into %(new)s.") % {"old": old, "new": new}
    return redirect_after_work(request, ledger.LANE, done, request.path)
