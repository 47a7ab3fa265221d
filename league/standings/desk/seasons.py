from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.requests import MemberRequest
from games.tables import access
from league.desk.access import dealers_only
from league.pages.paging import page_of
from league.standings import days, ledger, seasons
from league.standings.desk.fields import DayInput, refusals_on
from league.standings.models import Season
from league.standings.scope import Scope


class Terms(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=seasons.LONGEST_NAME)
    starts_on = forms.DateField(label=_("First day"), widget=DayInput)
    ends_on = forms.DateField(
        label=_("Last day"),
        widget=DayInput,
        help_text=_("A table dealt by the end of this day counts, however late it ends."),
    )
    counts_all_ranked = forms.BooleanField(
        label=_("Members’ own ranked tables count too"),
        required=False,
        help_text=_("Leave this off, and friends cannot farm chips at tables of their own."),
    )


class Closing(forms.Form):
    sure = forms.BooleanField(label=_("I know that this cannot be undone"))


@dealers_only
def every_season(request: MemberRequest) -> HttpResponse:
    form = Terms(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            seasons.create(request.user, **form.cleaned_data)
            return _done(request, gettext("The season is added."))
    page = page_of(request, Season.objects.order_by("-starts_on").prefetch_related("champions"))
    context = {"form": form, "page": page, "today": days.today(), "at_desk": True}
    return render(request, "standings/desk/seasons.html", context)


@dealers_only
def one_season(request: MemberRequest, slug: str) -> HttpResponse:
    season, action = get_object_or_404(Season, slug=slug), request.POST.get("action")
    today, in_play = days.today(), seasons.tables_in_play(season)
    form = Terms(request.POST if action == "edit" else None, initial=vars(season))
    closing = Closing(request.POST if action in ("close", "close-early") else None)
    if form.is_valid():
        with refusals_on(form):
            seasons.edit(request.user, season, **form.cleaned_data)
            return _done(request, gettext("The season is saved."))
    if closing.is_valid():
        with refusals_on(closing):
            seasons.close(request.user, season, early=action == "close-early")
            return redirect(season)
    if action == "remove":
        seasons.remove(request.user, season)
        return _done(request, gettext("The season is removed. Its chips still count for all time."))
    if season.closed_at:
        return redirect(season)
    page = page_of(request, in_play)
    context = {
        "season": season,
        "form": form,
        "closing": closing,
        "today": today,
        "is_early": today <= season.ends_on or in_play.exists(),
        "page": page,
        "sights": access.look_at_all(request.user, page),
        "leaders": ledger.leaders(Scope(season)),
    }
    return render(request, "standings/desk/season.html", context)


def _done(request: MemberRequest, sentence: str) -> HttpResponse:
    messages.success(request, sentence)
    return redirect("desk-seasons")
