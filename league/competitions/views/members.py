"""The list of cups, and one cup's bracket, where a member enters or withdraws."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.models import User
from games.exceptions import ActionError, Illegal
from league.common import rates
from league.common.pagination import paginate
from league.competitions import entries, play_offs
from league.competitions.bracket import Column, build_bracket
from league.competitions.models import Cup
from league.standings.models import Season


@require_safe
def cups(request: HttpRequest) -> HttpResponse:
    listed = Cup.objects.order_by(F("ended_at").desc(nulls_first=True), "-pk")
    page = paginate(request, listed.prefetch_related("champions"))
    return render(request, "competitions/list.html", {"page": page})


@require_safe
def season_play_offs(request: HttpRequest, slug: str) -> HttpResponse:
    """For the pages of seasons, which know nothing of cups."""
    return redirect(play_offs.get_play_offs(get_object_or_404(Season, slug=slug)))


def cup(request: HttpRequest, cup_id: int) -> HttpResponse:
    cup = get_object_or_404(Cup.objects.select_related("season"), pk=cup_id)
    problem, status = "", 200
    if request.method == "POST":
        if not isinstance(request.user, User):
            return redirect_to_login(cup.get_absolute_url())
        try:
            messages.success(request, _answer(request.user, cup, request.POST.get("do")))
            return redirect(cup)
        except ActionError as refusal:
            problem, status = str(refusal), refusal.status
    context = describe_cup(cup, request.user.pk) | {"problem": problem}
    return render(request, "competitions/cup.html", context, status=status)


def describe_cup(cup: Cup, viewer: int | None) -> dict[str, Any]:
    entrants = [*cup.entrants.select_related("member").order_by("seed", "pk")]
    most = cup.season.qualifiers if cup.season else cup.limit
    expected = most if most and (cup.season or len(entrants) > most) else len(entrants)
    columns = build_bracket(cup, expected)
    own = next((each for each in entrants if each.member_id == viewer), None)
    return {
        "cup": cup,
        "columns": columns,
        "entrants": entrants,
        "expected": expected,
        "champions": cup.champions.order_by("gambler_number"),
        "closing_day": cup.season and play_offs.get_closing_day(cup.season),
        "own": own,
        **(_find_own_part(columns, own.pk) if own else {}),
    }


def _find_own_part(columns: list[Column], entrant: int) -> dict[str, Any]:
    """In the latest round that has been drawn."""
    drawn = [each for each in columns if each.is_dealt or each.deals_at]
    for column in drawn[-1:]:
        for box in column.boxes:
            for berth in (each for each in box.berths if each.entrant_id == entrant):
                return {"own_column": column, "own_box": box, "own_berth": berth}
        for berth in (each for each in column.byes if each.entrant_id == entrant):
            return {"own_column": column, "own_berth": berth}
    return {}


def _answer(member: User, cup: Cup, action: str | None) -> str:
    rates.count_request(f"member {member.pk}")
    if action == "enter":
        entries.enter_cup(member, cup.pk)
        return _("You have entered.")
    if action == "withdraw":
        entries.withdraw_from_cup(member, cup.pk)
        return _("You have withdrawn.")
    raise Illegal(_("Nothing was changed. Use one of the buttons below."), "malformed")
