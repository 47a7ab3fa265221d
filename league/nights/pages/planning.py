"""The dealers' calendar, and the form that schedules or changes a night."""

from datetime import timedelta

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from accounts.requests import MemberRequest
from games.tables import plugins
from games.tables.refusals import Refusal
from league.desk.access import dealers_only
from league.nights import rescheduling, scheduling
from league.nights.models import Absence, Night
from league.nights.pages.forms import PlanForm
from league.nights.pages.members import calendar
from league.nights.plans import Plan
from league.pages.paging import page_of


@dealers_only
def nights(request: MemberRequest) -> HttpResponse:
    context = calendar(request) | {"is_desk": True}
    return render(request, "nights/calendar.html", context)


@dealers_only
def absences(request: MemberRequest) -> HttpResponse:
    # It may still be yesterday where the member lives.
    current = Absence.objects.filter(last__gte=timezone.now().date() - timedelta(days=1))
    page = page_of(request, current.select_related("member").order_by("first", "pk"))
    return render(request, "nights/absences.html", {"page": page})


@dealers_only
def plan(request: MemberRequest, night_id: int | None = None) -> HttpResponse:
    night = None if night_id is None else get_object_or_404(Night, pk=night_id)
    games = plugins.playable()
    usual = night.game if night and night.game in games else next(iter(games), "")
    ruleset = games.get(request.GET.get("game", usual))
    if ruleset is None:
        raise Http404
    form = PlanForm(ruleset, request.POST if request.method == "POST" else None, night)
    status = 422 if form.errors else 200
    context: dict[str, object] = {
        "night": night,
        "game": ruleset,
        "games": games.values(),
        "form": form,
    }
    if form.is_valid() and "edit" not in request.POST:
        try:
            if night and "preview" in request.POST:
                outcomes = rescheduling.preview_series_change(request.user, night.pk, form.plan())
                return render(request, "nights/preview.html", context | {"outcomes": outcomes})
            return redirect("desk-night", _save_plan(request, night, form.plan()).pk)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
    context["is_repeating"] = night is not None and rescheduling.is_repeating(night)
    return render(request, "nights/plan.html", context, status=status)


def _save_plan(request: MemberRequest, night: Night | None, plan: Plan) -> Night:
    if night is None:
        return scheduling.schedule(request.user, plan)
    if request.POST.get("do") == "only":
        rescheduling.change_night(request.user, night.pk, plan)
        return night
    return rescheduling.change_series(request.user, night.pk, plan)
