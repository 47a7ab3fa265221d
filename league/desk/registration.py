"""Who may sign up, the invitations that dealers give, and the road that account mail takes."""

from contextlib import nullcontext
from typing import Any

from allauth.core.exceptions import ImmediateHttpResponse
from django import forms
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import adapter
from accounts.destinations import add_destination
from accounts.models import User
from accounts.requests import MemberRequest
from games.desk import passes
from games.desk.models import HouseRules
from games.notices import mail
from games.tables.refusals import Unknown
from league.desk.access import dealers_only

CODE = "invitation"


class Adapter(adapter.Adapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        registration = HouseRules.current().registration
        if registration == HouseRules.Registration.INVITATION:
            return passes.invites(request.session.get(CODE, ""))
        return registration == HouseRules.Registration.OPEN

    def save_user(self, request: HttpRequest, *args: Any, **kwargs: Any) -> User:
        is_needed = HouseRules.current().registration == HouseRules.Registration.INVITATION
        # Hashing a password is slow, and on SQLite a transaction holds up every other writer.
        with transaction.atomic() if is_needed else nullcontext():
            # Its last use may have gone since the form was shown.
            if is_needed and not passes.spend_invitation(request.session.get(CODE, "")):
                raise ImmediateHttpResponse(redirect("account_signup"))
            user: User = super().save_user(request, *args, **kwargs)
        return user

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        member = context.get("user")
        context = {**context, "email": email, "member": member, "site": settings.SITE_URL}
        message = self.render_mail(template_prefix, email, context)
        mail.queue_account_mail(member, email, message.subject, message.body)


class Invitation(forms.Form):
    people = forms.IntegerField(
        label=gettext_lazy("How many may use it"), min_value=1, max_value=500, initial=1
    )


def invited(request: HttpRequest, code: str) -> HttpResponse:
    if not passes.invites(code):
        raise Unknown(_("This invitation is used up or too old. Ask a dealer for another."))
    request.session[CODE] = code
    return redirect(add_destination(request, reverse("account_signup")))


@dealers_only
def invitations(request: MemberRequest) -> HttpResponse:
    if "withdraw" in request.POST:
        passes.withdraw_invitations(request.user)
        return redirect("desk-invitations")
    form, link = Invitation(request.POST or None), None
    if form.is_valid():
        code = passes.invite(request.user, form.cleaned_data["people"])
        link = settings.SITE_URL + reverse("invited", args=[code])
    context = {
        "form": form,
        "link": link,
        "rules": HouseRules.current(),
        "invitations": passes.invitations().select_related("dealer").order_by("expires_at", "pk"),
    }
    return render(request, "desk/invitations.html", context)
