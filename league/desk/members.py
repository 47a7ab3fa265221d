"""The desk's pages about members: finding one, suspending them, and letting them back in."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from accounts import names
from accounts.models import User
from accounts.requests import MemberRequest
from games.desk import appointment, passes, reading, suspension
from games.engine.phrases import Phrase, _
from games.notices import outbox
from league.desk.access import dealers_only
from league.pages.paging import page_of

LATEST_ENTRIES = 20


class Search(forms.Form):
    name = forms.CharField(label=gettext_lazy("Find by name"), required=False)


class Reason(forms.Form):
    reason = forms.CharField(
        label=gettext_lazy("Reason"), help_text=gettext_lazy("The member reads it."), max_length=200
    )


@dealers_only
def members(request: MemberRequest) -> HttpResponse:
    form, found = Search(request.GET), User.objects.filter(is_active=True)
    if form.is_valid():
        found = found.filter(name_key__contains=names.key_of(form.cleaned_data["name"]))
    page = page_of(request, found.order_by("gambler_number"))
    return render(request, "desk/members.html", {"form": form, "page": page})


@dealers_only
def member(request: MemberRequest, number: int) -> HttpResponse:
    dealer, action = request.user, request.POST.get("action")
    member = get_object_or_404(User, gambler_number=number, is_active=True)
    form, link = Reason(request.POST if action == "suspend" else None), None
    with transaction.atomic():
        if form.is_valid():
            reason = form.cleaned_data["reason"]
            suspension.suspend(dealer, member, reason)
            return _done(request, member, _("A dealer suspended you: {reason}", reason=reason))
        if action == "reinstate":
            suspension.reinstate(dealer, member)
            return _done(request, member, _("Your suspension is lifted."))
        if action == "appoint":
            appointment.appoint(dealer, member)
            return _done(request, member, _("You are now one of the league’s dealers."))
        if action == "relieve":
            appointment.relieve(dealer, member)
            return _done(request, member, _("You are no longer one of the league’s dealers."))
        if action == "recover":
            code = passes.offer_recovery(dealer, member)
            link = settings.SITE_URL + reverse("recover", args=[code])
            _tell(member, _("A dealer made a link that sets a new password for your account."))
    context = {
        "member": member,
        "form": form,
        "link": link,
        "lines": reading.lines(reading.entries_for(dealer).filter(member=member)[:LATEST_ENTRIES]),
    }
    return render(request, "desk/member.html", context)


def _tell(member: User, news: Phrase) -> None:
    key = f"desk {timezone.now().timestamp()} {news.text[:20]}"
    outbox.notify([member], key, news, reverse("desk-log"))


def _done(request: MemberRequest, member: User, news: Phrase) -> HttpResponse:
    _tell(member, news)
    messages.success(request, gettext("It is done, and the member is told."))
    return redirect("desk-member", member.gambler_number)
