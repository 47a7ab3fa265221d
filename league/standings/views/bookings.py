"""Entering a game played elsewhere, correcting chips, and reversing either."""

from datetime import date
from typing import Any

from django.contrib import messages
from django.db.models import Exists, OuterRef, Prefetch, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.digests import make_digest
from accounts.middleware import MemberRequest
from accounts.models import User
from games.moderation.models import HouseRules
from league.common.decorators import dealers_only
from league.common.errors import show_errors_on
from league.common.pagination import paginate
from league.standings import bookings, seasons, titles
from league.standings.forms import (
    MAX_PLAYERS,
    CorrectionForm,
    FinisherForm,
    ReasonForm,
    ResultForm,
)
from league.standings.models import NO_REVERSAL, Booking, LedgerRow
from league.submissions.middleware import make_idempotency_key

USUAL_PLAYERS = 6
MAX_SUGGESTED = 300


@dealers_only
def result(request: MemberRequest) -> HttpResponse:
    form = ResultForm(request.POST or None)
    lines = [
        FinisherForm(
            request.POST or None, prefix=str(n), empty_permitted=True, use_required_attribute=False
        )
        for n in range(1, MAX_PLAYERS + 1)
    ]
    if form.is_valid() and all(line.is_valid() for line in lines):
        finishers = [bookings.Finisher(**line.cleaned_data) for line in lines if line.cleaned_data]
        game, day = form.cleaned_data["game"], form.cleaned_data["day"]
        with show_errors_on(form):
            bookings.enter_result(request.user, game, day, finishers, _make_key(request))
            return _redirect_after_booking(request, day)
    more = lines[USUAL_PLAYERS:]
    context = {
        "form": form,
        "lines": lines[:USUAL_PLAYERS],
        "more": more,
        "prizes": HouseRules.current().prizes,
        "has_more": any(line.has_changed() for line in more),
        "games": titles.list_known_games().values(),
    }
    return _render_page(request, "standings/desk/result.html", LedgerRow.Kind.ELSEWHERE, context)


@dealers_only
def chips(request: MemberRequest) -> HttpResponse:
    form = CorrectionForm(request.POST or None)
    if form.is_valid():
        with show_errors_on(form):
            terms: dict[str, Any] = form.cleaned_data | {"idempotency_key": _make_key(request)}
            bookings.correct_chips(request.user, **terms)
            return _redirect_after_booking(request, form.cleaned_data["day"])
    return _render_page(
        request, "standings/desk/chips.html", LedgerRow.Kind.CORRECTION, {"form": form}
    )


@dealers_only
def reversal(request: MemberRequest, number: int) -> HttpResponse:
    booking, form = (
        get_object_or_404(_select_bookings(), pk=number),
        ReasonForm(request.POST or None),
    )
    first = vars(booking)["booked"][0]
    if form.is_valid():
        with show_errors_on(form):
            bookings.reverse_booking(request.user, booking.pk, form.cleaned_data["reason"])
            messages.success(request, _("It is reversed."))
            return redirect("desk-result" if first.place else "desk-chips")
    context = {
        "form": form,
        "booking": booking,
        "title": titles.get_game_title(first.game),
        "zone": HouseRules.current().zone,
    }
    return render(request, "standings/desk/reversal.html", context)


def _make_key(request: MemberRequest) -> str:
    key = make_idempotency_key(request.POST)
    return key and make_digest(key)


def _redirect_after_booking(request: MemberRequest, day: date) -> HttpResponse:
    season = seasons.find_season_on(day)
    if season is None:
        counts = _("It is in the ledger, and counts for all time but in no season.")
    elif season.closed_at:
        counts = _("It is in the ledger for all time. The final table of %s stays.") % season
    else:
        counts = _("It is in the ledger, and counts for %s.") % season
    messages.success(request, counts)
    return redirect(request.path)


def _select_bookings() -> QuerySet[Booking]:
    current = LedgerRow.objects.filter(NO_REVERSAL, replacement=None)
    booked = current.select_related("player", "reversal")
    rows = Prefetch("rows", booked.order_by("place", "pk"), to_attr="booked")
    return Booking.objects.select_related("dealer").prefetch_related(rows)


def _render_page(
    request: MemberRequest, name: str, kind: str, context: dict[str, Any]
) -> HttpResponse:
    of_kind = Exists(LedgerRow.objects.filter(booking=OuterRef("pk"), kind=kind))
    page = paginate(request, _select_bookings().filter(of_kind).order_by("-pk"))
    members = User.objects.filter(is_active=True) | User.objects.filter(is_placeholder=True)
    latest = members.order_by("-gambler_number")[:MAX_SUGGESTED]
    context |= {
        "page": page,
        "bookings": [(each, titles.get_game_title(each.booked[0].game)) for each in page],
        "members": sorted(latest.values_list("username", flat=True), key=str.casefold),
        "zone": HouseRules.current().zone,
    }
    return render(request, name, context)
