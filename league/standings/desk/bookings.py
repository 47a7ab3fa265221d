"""Entering a game played elsewhere, correcting chips, and reversing either."""

from datetime import date
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Exists, OuterRef, Prefetch, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.digests import digest_of
from accounts.models import User
from accounts.requests import MemberRequest
from games.desk.models import HouseRules
from league.desk.access import dealers_only
from league.pages.forms import idempotency_key
from league.pages.paging import page_of
from league.standings import bookings, days, seasons, titles
from league.standings.desk.fields import DayInput, PlayerField, refusals_on
from league.standings.models import NO_REVERSAL, Booking, LedgerRow

MOST_PLAYERS = 16
USUAL_PLAYERS = 6
MOST_SUGGESTED = 300


class Entry(forms.Form):
    day = forms.DateField(
        label=_("Day"), widget=DayInput, initial=days.today, help_text=_("It decides the season.")
    )


class Reason(forms.Form):
    reason = forms.CharField(
        label=_("Reason"), max_length=200, help_text=_("Anyone can read it in the ledger.")
    )


class Correction(Entry, Reason):
    field_order = ["player", "chips", "reason", "day"]
    player = PlayerField(label=_("Player"))
    chips = forms.IntegerField(label=_("Chips to add"), help_text=_("To take three away, type -3."))


class Elsewhere(Entry):
    field_order = ["game", "day"]
    game = forms.CharField(
        label=_("Game"), max_length=64, widget=forms.TextInput({"list": "games"})
    )


class Finisher(forms.Form):
    player = PlayerField(label=_("Player"))
    place = forms.IntegerField(label=_("Place"), min_value=1, max_value=MOST_PLAYERS)
    chips = forms.IntegerField(label=_("Chips"), required=False)


@dealers_only
def result(request: MemberRequest) -> HttpResponse:
    form = Elsewhere(request.POST or None)
    lines = [
        Finisher(
            request.POST or None, prefix=str(n), empty_permitted=True, use_required_attribute=False
        )
        for n in range(1, MOST_PLAYERS + 1)
    ]
    if form.is_valid() and all(line.is_valid() for line in lines):
        finishers = [bookings.Finisher(**line.cleaned_data) for line in lines if line.cleaned_data]
        game, day = form.cleaned_data["game"], form.cleaned_data["day"]
        with refusals_on(form):
            bookings.enter_result(request.user, game, day, finishers, _once(request))
            return _booked(request, day)
    more = lines[USUAL_PLAYERS:]
    context = {
        "form": form,
        "lines": lines[:USUAL_PLAYERS],
        "more": more,
        "has_more": any(line.has_changed() for line in more),
        "games": titles.known_games().values(),
    }
    return _page(request, "standings/desk/result.html", LedgerRow.Kind.ELSEWHERE, context)


@dealers_only
def chips(request: MemberRequest) -> HttpResponse:
    form = Correction(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            terms: dict[str, Any] = form.cleaned_data | {"once": _once(request)}
            bookings.correct(request.user, **terms)
            return _booked(request, form.cleaned_data["day"])
    return _page(request, "standings/desk/chips.html", LedgerRow.Kind.CORRECTION, {"form": form})


@dealers_only
def reversal(request: MemberRequest, number: int) -> HttpResponse:
    booking, form = get_object_or_404(_bookings(), pk=number), Reason(request.POST or None)
    first = vars(booking)["booked"][0]
    if form.is_valid():
        with refusals_on(form):
            bookings.take_back(request.user, booking.pk, form.cleaned_data["reason"])
            messages.success(request, gettext("It is reversed."))
            return redirect("desk-result" if first.place else "desk-chips")
    context = {
        "form": form,
        "booking": booking,
        "title": titles.title_of(first.game),
        "zone": HouseRules.current().zone,
    }
    return render(request, "standings/desk/reversal.html", context)


def _once(request: MemberRequest) -> str:
    key = idempotency_key(request.POST)
    return key and digest_of(key)


def _booked(request: MemberRequest, day: date) -> HttpResponse:
    season = seasons.on(day)
    if season is None:
        counts = gettext("It is in the ledger, and counts for all time but in no season.")
    elif season.closed_at:
        counts = gettext("It is in the ledger for all time. The final table of %s stays.") % season
    else:
        counts = gettext("It is in the ledger, and counts for %s.") % season
    messages.success(request, counts)
    return redirect(request.path)


def _bookings() -> QuerySet[Booking]:
    current = LedgerRow.objects.filter(NO_REVERSAL, replacement=None)
    booked = current.select_related("player", "reversal")
    rows = Prefetch("rows", booked.order_by("place", "pk"), to_attr="booked")
    return Booking.objects.select_related("dealer").prefetch_related(rows)


def _page(request: MemberRequest, name: str, kind: str, context: dict[str, Any]) -> HttpResponse:
    of_kind = Exists(LedgerRow.objects.filter(booking=OuterRef("pk"), kind=kind))
    page = page_of(request, _bookings().filter(of_kind).order_by("-pk"))
    members = User.objects.filter(is_active=True) | User.objects.filter(is_placeholder=True)
    latest = members.order_by("-gambler_number")[:MOST_SUGGESTED]
    context |= {
        "page": page,
        "bookings": [(each, titles.title_of(each.booked[0].game)) for each in page],
        "members": sorted(latest.values_list("username", flat=True), key=str.casefold),
        "zone": HouseRules.current().zone,
    }
    return render(request, name, context)
