from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.middleware import MemberRequest
from games.moderation.work import is_under_way
from games.tables import access
from league.common.decorators import dealers_only
from league.common.errors import show_errors_on
from league.common.pagination import PAGE_SIZE, paginate
from league.common.progress import redirect_after_work
from league.standings import ledger, scope, seasons
from league.standings.forms import CloseSeasonForm, SeasonForm
from league.standings.models import Season
from league.standings.scope import Scope


@dealers_only
def every_season(request: MemberRequest) -> HttpResponse:
    form = SeasonForm(request.POST or None)
    if form.is_valid():
        with show_errors_on(form):
            seasons.create_season(request.user, **form.terms())
            return _redirect_to_season(request, _("The season is added."))
    page = paginate(request, Season.objects.order_by("-starts_on").prefetch_related("champions"))
    context = {"form": form, "page": page, "today": scope.get_today(), "at_desk": True}
    return render(request, "standings/desk/seasons.html", context)


@dealers_only
def one_season(request: MemberRequest, slug: str) -> HttpResponse:
    season, action = get_object_or_404(Season, slug=slug), request.POST.get("action")
    today, in_play = scope.get_today(), seasons.list_tables_in_play(season)
    terms = vars(season) | {"title_number": season.title_number or None}
    form = SeasonForm(request.POST if action == "edit" else None, initial=terms)
    closing = CloseSeasonForm(request.POST if action in ("close", "close-early") else None)
    if form.is_valid():
        with show_errors_on(form):
            seasons.edit_season(request.user, season, **form.terms())
            return _redirect_to_season(request, _("The season is saved."))
    if closing.is_valid():
        with show_errors_on(closing):
            seasons.close_season(request.user, season, early=action == "close-early")
            return redirect("desk-work" if is_under_way(ledger.LANE) else season)
    if action == "remove":
        seasons.remove_season(request.user, season)
        return _redirect_to_season(
            request, _("The season is removed. Its chips still count for all time.")
        )
    if season.closed_at:
        return redirect(season)
    page = paginate(request, in_play)
    context = {
        "season": season,
        "form": form,
        "closing": closing,
        "today": today,
        "is_early": today <= season.ends_on or in_play.exists(),
        "page": page,
        "sights": access.get_visible_tables(request.user, page),
        "leaders": ledger.find_leaders(Scope(season), PAGE_SIZE),
    }
    return render(request, "standings/desk/season.html", context)


def _redirect_to_season(request: MemberRequest, sentence: str) -> HttpResponse:
    return redirect_after_work(request, ledger.LANE, sentence, "desk-seasons")
