"""A dealer's links: invitations to sign up, and ways back into an account."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.forms import SetPasswordForm
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.destinations import add_destination
from accounts.middleware import MemberRequest
from games.exceptions import NotFound
from games.moderation.invitations import (
    create_invitation,
    get_recovery,
    is_invitation,
    list_invitations,
    recover_account,
    withdraw_invitations,
)
from games.moderation.models import HouseRules
from league.adapter import INVITATION_KEY, revoke_access
from league.common.decorators import dealers_only
from league.views.desk.forms import InvitationForm


def recover(request: HttpRequest, code: str) -> HttpResponse:
    link = get_recovery(code)
    if link is None or link.member is None:
        raise NotFound(_("This link is used or too old. Ask a dealer for another."))
    form = SetPasswordForm(link.member, request.POST or None)
    if form.is_valid():
        with transaction.atomic():
            recover_account(link, form.cleaned_data["new_password1"])
            revoke_access(link.member)
        messages.success(request, _("Your password is set. Sign in with it."))
        return redirect("account_login")
    return render(request, "desk/recover.html", {"form": form, "member": link.member})


def invited(request: HttpRequest, code: str) -> HttpResponse:
    if not is_invitation(code):
        raise NotFound(_("This invitation is used up or too old. Ask a dealer for another."))
    request.session[INVITATION_KEY] = code
    return redirect(add_destination(request, reverse("account_signup")))


@dealers_only
def invitations(request: MemberRequest) -> HttpResponse:
    if "withdraw" in request.POST:
        withdraw_invitations(request.user)
        return redirect("desk-invitations")
    form, link = InvitationForm(request.POST or None), None
    if form.is_valid():
        code = create_invitation(request.user, form.cleaned_data["people"])
        link = settings.SITE_URL + reverse("invited", args=[code])
    context = {
        "form": form,
        "link": link,
        "rules": HouseRules.current(),
        "invitations": list_invitations().select_related("dealer").order_by("expires_at", "pk"),
    }
    return render(request, "desk/invitations.html", context)
