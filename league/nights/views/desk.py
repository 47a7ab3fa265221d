"""The dealers' pages: the calendar, scheduling a night, and one night's roll and draw."""

from datetime import timedelta
from typing import Any

from django.db.models import Count
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from accounts.middleware import MemberRequest
from games.exceptions import ActionError, Conflict, Illegal
from games.moderation.models import HouseRules
from games.tables import plugins
from league.common.decorators import dealers_only
from league.common.pagination import paginate
from league.nights import (
    adjustments,
    draw,
    overlaps,
    rescheduling,
    scheduling,
    sign_ups,
    substitutes,
)
from league.nights.absences import find_absent_during
from league.nights.forms import MemberForm, PairForm, PlanForm
from league.nights.line_up import build_line_up, find_known_to_go_first
from league.nights.models import Absence, Night
from league.nights.plans import Plan, get_moment
from league.nights.views.members import build_calendar, build_table_list
from league.standings import seasons

FOR_THE_NIGHT = {
    "redraw": adjustments.redraw_night,
    "cancel": scheduling.cancel_night,
    "stop": scheduling.stop_series,
}
FOR_A_PAIR = {"swap": adjustments.swap_players, "move": adjustments.move_player}
FOR_A_MEMBER = {"sign-up": sign_ups.sign_up, "withdraw": sign_ups.withdraw_sign_up}
CONFIRMATIONS = {
    "redraw": {
        "question": gettext_lazy("Draw the tables afresh?"),
        "effect": gettext_lazy("The tables are shuffled anew, and every swap and move is lost."),
        "button": gettext_lazy("Draw afresh"),
    },
    "cancel": {
        "question": gettext_lazy("Cancel this night?"),
        "effect": gettext_lazy("Those who signed up are told that it is off."),
        "button": gettext_lazy("Cancel this night"),
    },
    "stop": {
        "question": gettext_lazy("Stop the series?"),
        "effect": gettext_lazy("It cancels these nights and plans no more. Members are told."),
        "button": gettext_lazy("Stop the series"),
    },
}


@dealers_only
def nights(request: MemberRequest) -> HttpResponse:
    context = build_calendar(request) | {"is_desk": True}
    return render(request, "nights/calendar.html", context)


@dealers_only
def absences(request: MemberRequest) -> HttpResponse:
    # It may still be yesterday where the member lives.
    current = Absence.objects.filter(last__gte=timezone.now().date() - timedelta(days=1))
    page = paginate(request, current.select_related("member").order_by("first", "pk"))
    return render(request, "nights/absences.html", {"page": page})


@dealers_only
def plan(request: MemberRequest, night_id: int | None = None) -> HttpResponse:
    night = None if night_id is None else get_object_or_404(Night, pk=night_id)
    games = plugins.list_playable()
    usual = night.game if night and night.game in games else next(iter(games), "")
    ruleset = games.get(request.GET.get("game", usual))
    if ruleset is None:
        raise Http404
    form = PlanForm(
        ruleset, request.POST if request.method == "POST" else None, night, request.user
    )
    status = 422 if form.errors else 200
    context: dict[str, object] = {
        "night": night,
        "game": ruleset,
        "games": games.values(),
        "form": form,
    }
    if night and not form.is_bound and night.game == ruleset.slug:
        context["overlap"] = _find_overlap(night)
    if form.is_valid() and "edit" not in request.POST:
        try:
            if "check" in request.POST:
                context |= {"overlap": _check_plan(request, night, form.plan()), "is_checked": True}
            elif night and "preview" in request.POST:
                outcomes = rescheduling.preview_series_change(request.user, night.pk, form.plan())
                return render(request, "nights/preview.html", context | {"outcomes": outcomes})
            else:
                return redirect("desk-night", _save_plan(request, night, form.plan()).pk)
        except ActionError as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
    context["is_repeating"] = night is not None and rescheduling.is_repeating(night)
    return render(request, "nights/plan.html", context, status=status)


def _check_plan(request: MemberRequest, night: Night | None, plan: Plan) -> overlaps.Overlap:
    terms, starts_at = plan.as_series(request.user), get_moment(plan.day, plan.hour)
    return overlaps.find_overlap(terms, starts_at, plan.every_weeks, night)


def _find_overlap(night: Night) -> overlaps.Overlap:
    return overlaps.find_overlap(night, night.starts_at, night.series.every_weeks, night)


def _save_plan(request: MemberRequest, night: Night | None, plan: Plan) -> Night:
    if night is None:
        return scheduling.schedule_night(request.user, plan)
    if request.POST.get("do") == "only":
        rescheduling.change_night(request.user, night.pk, plan)
        return night
    return rescheduling.change_series(request.user, night.pk, plan)


@dealers_only
def night(request: MemberRequest, night_id: int) -> HttpResponse:
    night = get_object_or_404(Night, pk=night_id)
    action, status, problem = request.POST.get("do", ""), 200, ""
    pair = PairForm(night, request.POST if action in FOR_A_PAIR else None)
    named = MemberForm(request.POST if action in FOR_A_MEMBER else None)
    if request.method == "POST":
        try:
            if action in FOR_THE_NIGHT:
                FOR_THE_NIGHT[action](request.user, night_id)
            elif pair.is_valid():
                FOR_A_PAIR[action](request.user, night_id, *pair.cleaned_data.values())
            elif named.is_valid():
                FOR_A_MEMBER[action](named.cleaned_data["name"], night_id, dealer=request.user)
            else:
                raise Illegal(_("Nothing was changed. Check the form below."), "malformed")
            return redirect("desk-night", night_id)
        except ActionError as refusal:
            status, problem = refusal.status, str(refusal)
    context = {"night": night, "pair": pair, "named": named, "problem": problem}
    context["counts_for_no_season"] = night.is_coming and not _has_season(night)
    context["overlap"] = night.is_coming and _find_overlap(night)
    if night.anonymous:
        context |= _count_answers(night) if night.is_coming else build_table_list(request, night)
    else:
        context |= _build_preview(night) if night.is_coming else _build_outcome(request, night)
    return render(request, "nights/desk.html", context, status=status)


@require_safe
@dealers_only
def confirm(request: MemberRequest, night_id: int, action: str) -> HttpResponse:
    """Asks before what cannot be undone. The answer goes to the night's own page."""
    night = get_object_or_404(Night, pk=night_id)
    if not night.is_coming:
        return redirect("desk-night", night_id)
    nights = scheduling.list_nights_from(night)
    affected = nights if action == "stop" else nights.filter(pk=night.pk)
    context = {"night": night, "nights": affected.annotate(heads=Count("sign_ups"))}
    return render(
        request, "nights/confirm.html", {**context, "action": action, **CONFIRMATIONS[action]}
    )


def _has_season(night: Night) -> bool:
    """An imported season ends with its last result, which a dealer can easily overlook."""
    season = seasons.find_season_on(night.starts_at.astimezone(HouseRules.current().zone).date())
    return season is not None and season.closed_at is None


def _count_answers(night: Night) -> dict[str, Any]:
    return night.sign_ups.aggregate(signed_up=Count("pk"), confirmed=Count("confirmed_at"))


def _build_preview(night: Night) -> dict[str, Any]:
    try:
        drawn = build_line_up(night)
    except Conflict as error:
        return {"draw_error": str(error)}
    absent = find_absent_during(night, (each.member for each in drawn.left_out))
    return {
        "tables": [
            (entries, draw.count_repeats([each.member_id for each in entries], drawn.met))
            for entries in drawn.tables
            if entries
        ],
        "left_out": [(each, absent.get(each.member_id)) for each in drawn.left_out],
        "owed": find_known_to_go_first(night),
    }


def _build_outcome(request: MemberRequest, night: Night) -> dict[str, Any]:
    waiting = substitutes.list_substitutes(night)
    others = night.sign_ups.exclude(left_out="").exclude(pk__in=[each.pk for each in waiting])
    return {
        **build_table_list(request, night),
        "substitutes": waiting,
        "left_out": [(each, None) for each in others.select_related("member").order_by("pk")],
    }
