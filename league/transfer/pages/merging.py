"""The desk's pages for merging two players or two games: choose, see what follows, confirm."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.requests import MemberRequest
from games.desk.models import HouseRules
from league.desk.access import dealers_only
from league.standings import titles
from league.standings.desk.bookings import MOST_SUGGESTED
from league.standings.desk.fields import PlayerField, refusals_on
from league.transfer import merges, placeholders

MAX_DUPLICATES_SHOWN = 20


class PlayersForm(forms.Form):
    old = PlayerField(
        label=_("The placeholder"),
        help_text=_("An imported name that nobody has claimed, such as a misspelling."),
        widget=forms.TextInput({"list": "placeholders", "autocomplete": "off"}),
    )
    new = PlayerField(label=_("Who it really is"), help_text=_("A member, or another placeholder."))


class GamesForm(forms.Form):
    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.mergeable, unchosen = merges.list_mergeable_games(), ("", _("Choose a game"))
        self.fields["old"] = forms.ChoiceField(
            label=_("The name to give up"),
            choices=[unchosen, *((game, game) for game in self.mergeable)],
        )
        self.fields["new"] = forms.ChoiceField(
            label=_("The game that it really is"),
            choices=[unchosen, *merges.list_current_games().items()],
        )


@dealers_only
def merge_players(request: MemberRequest) -> HttpResponse:
    form = PlayersForm(request.POST or None)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        old, new = form.cleaned_data["old"], form.cleaned_data["new"]
        with refusals_on(form):
            if "confirm" in request.POST:
                merges.merge_player(request.user, old, new, "keep" in request.POST)
                return _merged(request, old.username, new.username)
            context |= _preview(merges.plan_player_merge(old, new), old.username, new.username)
    suggested = {
        "placeholders": placeholders.unclaimed(),
        "members": User.objects.filter(is_active=True),
    }
    for name, players in suggested.items():
        latest = players.order_by("-gambler_number")[:MOST_SUGGESTED]
        context[name] = sorted(latest.values_list("username", flat=True), key=str.casefold)
    return render(request, "transfer/merge_players.html", context)


@dealers_only
def merge_games(request: MemberRequest) -> HttpResponse:
    form = GamesForm(request.POST or None)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        old, new = form.cleaned_data["old"], form.cleaned_data["new"]
        with refusals_on(form):
            if "confirm" in request.POST:
                merges.merge_game(request.user, old, new, "keep" in request.POST)
                return _merged(request, old, titles.title_of(new))
            context |= _preview(merges.plan_game_merge(old, new), old, titles.title_of(new))
    return render(request, "transfer/merge_games.html", context)


def _preview(merge: merges.Merge, old: str, new: str) -> dict[str, Any]:
    return {
        "merge": merge,
        "old": old,
        "new": new,
        "duplicates": merge.duplicates[:MAX_DUPLICATES_SHOWN],
        "zone": HouseRules.current().zone,
    }


def _merged(request: MemberRequest, old: str, new: str) -> HttpResponse:
    messages.success(request, gettext("%(old)s is merged into %(new)s.") % {"old": old, "new": new})
    return redirect(request.path)
