"""One night as a dealer sees it: the roll, the draw and the substitutes."""

from typing import Any

from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from accounts.requests import MemberRequest
from games.desk.models import HouseRules
from games.tables import access
from games.tables.refusals import Conflict, Illegal, Refusal
from league.desk.access import dealers_only
from league.nights import adjusting, away, draw, scheduling, signing, substitutes
from league.nights.line_up import line_up, seats_owed
from league.nights.models import Night
from league.nights.pages.forms import MemberForm, PairForm
from league.standings import seasons

FOR_THE_NIGHT = {"redraw": adjusting.redraw, "cancel": scheduling.cancel, "stop": scheduling.stop}
FOR_A_PAIR = {"swap": adjusting.swap, "move": adjusting.move}
FOR_A_MEMBER = {"sign-up": signing.sign_up, "withdraw": signing.withdraw}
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
def night(request: MemberRequest, night_id: int) -> HttpResponse:
    night = get_object_or_404(Night, pk=night_id)
    deed, status, problem = request.POST.get("do", ""), 200, ""
    pair = PairForm(night, request.POST if deed in FOR_A_PAIR else None)
    named = MemberForm(request.POST if deed in FOR_A_MEMBER else None)
    if request.method == "POST":
        try:
            if deed in FOR_THE_NIGHT:
                FOR_THE_NIGHT[deed](request.user, night_id)
            elif pair.is_valid():
                FOR_A_PAIR[deed](request.user, night_id, *pair.cleaned_data.values())
            elif named.is_valid():
                FOR_A_MEMBER[deed](named.cleaned_data["name"], night_id, dealer=request.user)
            else:
                raise Illegal(_("Nothing was changed. Check the form below."))
            return redirect("desk-night", night_id)
        except Refusal as refusal:
            status, problem = refusal.status, str(refusal)
    context = {"night": night, "pair": pair, "named": named, "problem": problem}
    context["counts_for_no_season"] = night.is_coming and not _has_season(night)
    context |= _preview(night) if night.is_coming else _outcome(request, night)
    return render(request, "nights/desk.html", context, status=status)


@require_safe
@dealers_only
def confirm(request: MemberRequest, night_id: int, action: str) -> HttpResponse:
    """Asks before what cannot be undone. The answer goes to the night's own page."""
    night = get_object_or_404(Night, pk=night_id)
    if not night.is_coming:
        return redirect("desk-night", night_id)
    nights = scheduling.nights_from(night)
    affected = nights if action == "stop" else nights.filter(pk=night.pk)
    context = {"night": night, "nights": affected.annotate(heads=Count("sign_ups"))}
    return render(
        request, "nights/confirm.html", {**context, "action": action, **CONFIRMATIONS[action]}
    )


def _has_season(night: Night) -> bool:
    """An imported season ends with its last result, which a dealer can easily overlook."""
    season = seasons.on(night.starts_at.astimezone(HouseRules.current().zone).date())
    return season is not None and season.closed_at is None


def _preview(night: Night) -> dict[str, Any]:
    try:
        drawn = line_up(night)
    except Conflict as hindrance:
        return {"hindrance": str(hindrance)}
    absent = away.during(night, (each.member for each in drawn.left_out))
    return {
        "tables": [
            (entries, draw.repeats([each.member_id for each in entries], drawn.met))
            for entries in drawn.tables
            if entries
        ],
        "left_out": [(each, absent.get(each.member_id)) for each in drawn.left_out],
        "owed": seats_owed(night.sign_ups.values_list("member", flat=True)),
    }


def _outcome(request: MemberRequest, night: Night) -> dict[str, Any]:
    waiting = substitutes.waiting_at(night)
    others = night.sign_ups.exclude(left_out="").exclude(pk__in=[each.pk for each in waiting])
    return {
        "sights": access.look_at_all(request.user, night.tables.order_by("pk")),
        "substitutes": waiting,
        "left_out": [(each, None) for each in others.select_related("member").order_by("pk")],
    }
