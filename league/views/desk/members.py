"""The desk's pages about members: finding one, suspending them, and letting them back in."""

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import names, second_step
from accounts.middleware import MemberRequest
from accounts.models import User
from games.engine.phrases import Phrase, phrase
from games.moderation import audit, dealers, invitations, profiles, suspension
from games.notices import outbox
from league.common.decorators import dealers_only
from league.common.pagination import paginate
from league.fair_play.views.desk import build_member_context
from league.sign_in.resetting import reset_second_step
from league.views.desk.forms import MemberSearchForm, ReasonForm

LATEST_ENTRIES = 20


@dealers_only
def members(request: MemberRequest) -> HttpResponse:
    form, found = MemberSearchForm(request.GET), User.objects.filter(is_active=True)
    if form.is_valid():
        found = found.filter(name_key__contains=names.make_name_key(form.cleaned_data["name"]))
    page = paginate(request, found.order_by("gambler_number"))
    return render(request, "desk/members.html", {"form": form, "page": page})


@dealers_only
def member(request: MemberRequest, number: int) -> HttpResponse:
    dealer, action = request.user, request.POST.get("action")
    member = get_object_or_404(User, gambler_number=number, is_active=True)
    form, link = ReasonForm(request.POST if action == "suspend" else None), None
    clearing = ReasonForm(request.POST if action == "clear" else None, prefix="clear")
    with transaction.atomic():
        if clearing.is_valid():
            reason = clearing.cleaned_data["reason"]
            profiles.clear_about(dealer, member, reason)
            news = phrase("A dealer cleared the lines about you: {reason}", reason=reason)
            return _redirect_to_member(request, member, news)
        if form.is_valid():
            reason = form.cleaned_data["reason"]
            suspension.suspend_member(dealer, member, reason)
            return _redirect_to_member(
                request, member, phrase("A dealer suspended you: {reason}", reason=reason)
            )
        if action == "reinstate":
            suspension.reinstate_member(dealer, member)
            return _redirect_to_member(request, member, phrase("Your suspension is lifted."))
        if action == "appoint":
            dealers.appoint_dealer(dealer, member)
            return _redirect_to_member(
                request, member, phrase("You are now one of the league’s dealers.")
            )
        if action == "relieve":
            dealers.relieve_dealer(dealer, member)
            return _redirect_to_member(
                request, member, phrase("You are no longer one of the league’s dealers.")
            )
        if action == "name-host":
            dealers.name_host(dealer, member, True)
            return _redirect_to_member(request, member, phrase("You may now host ranked tables."))
        if action == "relieve-host":
            dealers.name_host(dealer, member, False)
            return _redirect_to_member(
                request, member, phrase("You may no longer host ranked tables.")
            )
        if action == "reset-second-step":
            reset_second_step(dealer, member)
            messages.success(request, _("It is done, and the member is told."))
            return redirect("desk-member", number)
        if action == "recover":
            code = invitations.offer_recovery(dealer, member)
            link = settings.SITE_URL + reverse("recover", args=[code])
            _tell(member, phrase("A dealer made a link that sets a new password for your account."))
    context = {
        "member": member,
        "form": form,
        "clearing": clearing,
        "link": link,
        "has_second_step": second_step.list_authenticators(member).exists(),
        "lines": audit.render_entries(
            audit.list_entries_for(dealer).filter(member=member)[:LATEST_ENTRIES]
        ),
        **build_member_context(dealer, member),
    }
    return render(request, "desk/member.html", context)


def _tell(member: User, news: Phrase) -> None:
    key = f"desk {timezone.now().timestamp()} {news.text[:20]}"
    outbox.notify([member], key, news, reverse("desk-log"))


def _redirect_to_member(request: MemberRequest, member: User, news: Phrase) -> HttpResponse:
    _tell(member, news)
    messages.success(request, _("It is done, and the member is told."))
    return redirect("desk-member", member.gambler_number)
