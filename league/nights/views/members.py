"""The calendar of nights, one night, and a member's away dates."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count, Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.middleware import MemberRequest
from games.exceptions import ActionError, Illegal
from games.moderation.work import list_under_way
from games.tables import access
from league.common import rates
from league.common.pagination import paginate
from league.nights import absences, sign_ups
from league.nights.forms import AbsenceForm
from league.nights.models import Night, SignUp
from league.nights.sign_ups import get_prospect

ANSWERS = {
    "sign-up": sign_ups.sign_up,
    "confirm": sign_ups.confirm_sign_up,
    "withdraw": sign_ups.withdraw_sign_up,
}


def build_calendar(request: MemberRequest) -> dict[str, Any]:
    """A cancelled night stays among the coming until its hour, where members look for it."""
    is_past = request.GET.get("show") == "past"
    ahead = Q(status=Night.Status.COMING) | Q(starts_at__gt=timezone.now())
    own = SignUp.objects.filter(night=OuterRef("pk"), member=request.user)
    nights = Night.objects.exclude(status=Night.Status.DROPPED).annotate(
        heads=Count("sign_ups"),
        has_signed_up=Exists(own),
        has_confirmed=Exists(own.exclude(confirmed_at=None)),
    )
    shelf = nights.filter(~ahead if is_past else ahead)
    page = paginate(request, shelf.order_by("-starts_at" if is_past else "starts_at", "pk"))
    return {"page": page, "is_past": is_past}


def build_table_list(request: MemberRequest, night: Night) -> dict[str, Any]:
    page = paginate(request, night.tables.order_by("pk").only("pk"))
    return {
        "page": page,
        "sights": access.get_visible_tables(request.user, page),
        "work": list_under_way().filter(lane=night.lane).first(),
    }


@login_required
def nights(request: MemberRequest) -> HttpResponse:
    return render(request, "nights/calendar.html", build_calendar(request))


def night(request: HttpRequest, night_id: int) -> HttpResponse:
    """A visitor learns what is played and when, as on the front page, but not who plays."""
    if request.user.is_authenticated or request.method == "POST":
        return _show_night(request, night_id)  # type: ignore[arg-type]
    return render(request, "nights/visitor.html", {"night": get_object_or_404(Night, pk=night_id)})


@login_required
def _show_night(request: MemberRequest, night_id: int) -> HttpResponse:
    status, problem = 200, ""
    if request.method == "POST":
        try:
            rates.count_request(f"member {request.user.pk}")
            answer = ANSWERS.get(request.POST.get("do", ""))
            if answer is None:
                raise Illegal(_("Choose one of the buttons on this page."), "malformed")
            answer(request.user, night_id)
            return redirect("night", night_id)
        except ActionError as refusal:
            status, problem = refusal.status, str(refusal)
    night = get_object_or_404(Night, pk=night_id)
    context = {
        "night": night,
        "problem": problem,
        "prospect": get_prospect(request.user, night),
    }
    if night.is_coming:
        context["page"] = paginate(request, night.sign_ups.select_related("member").order_by("pk"))
    else:
        context |= build_table_list(request, night)
    return render(request, "nights/night.html", context, status=status)


@login_required
def away_dates(request: MemberRequest) -> HttpResponse:
    form = AbsenceForm(request.POST if request.method == "POST" else None)
    status = 422 if form.errors else 200
    if form.is_valid():
        try:
            rates.count_request(f"member {request.user.pk}")
            if request.POST.get("do") == "remove":
                absences.remove_absence(request.user, form.cleaned_data["first"])
                messages.success(request, _("Those days are removed."))
            else:
                absences.add_absence(request.user, **form.cleaned_data)
                messages.success(request, _("Your away dates are saved."))
            return redirect("away")
        except ActionError as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
    context = {"form": form, "absences": absences.list_absences(request.user)}
    return render(request, "nights/away.html", context, status=status)
