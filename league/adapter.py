"""allauth's adapter for the league: who may sign up, and what a new password ends."""

from typing import Any

from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts import adapter, addresses, guests, providers
from accounts.models import User
from games.identity.current import get_identity
from games.moderation import invitations
from games.moderation.models import HouseRules
from games.notices import feed, mail
from games.notices.models import Device
from league.fair_play import browsers, members

INVITATION_KEY = "invitation"


def revoke_access(member: User) -> None:
    """Ends all that outlives a password, since whoever knew the old one may hold any of it."""
    member.tokens.all().delete()
    providers.list_links(member).delete()
    feed.stop_feed(member)
    Device.objects.filter(user=member).delete()
    addresses.revoke_links(member)
    addresses.cancel_address_change(member)
    invitations.withdraw_recovery(member)


class Adapter(adapter.Adapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        registration = HouseRules.current().registration
        if registration == HouseRules.Registration.INVITATION:
            return invitations.is_invitation(request.session.get(INVITATION_KEY, ""))
        return registration == HouseRules.Registration.OPEN

    def save_user(self, request: HttpRequest, user: User, form: Any) -> User:
        is_needed = HouseRules.current().registration == HouseRules.Registration.INVITATION
        # Hashing a password is slow, and on SQLite a transaction holds up every other writer.
        super().save_user(request, user, form, commit=False)
        with transaction.atomic():
            inviter = invitations.find_inviter(code := request.session.get(INVITATION_KEY, ""))
            # Its last use may have gone since the form was shown.
            if is_needed and not invitations.spend_invitation(code):
                raise ImmediateHttpResponse(redirect("account_signup"))
            guests.save_newcomer(request, user)
            if inviter:
                members.record_arrival(user, inviter)
        return user

    def post_login(self, request: HttpRequest, user: User, **how: Any) -> HttpResponse:
        response: HttpResponse = super().post_login(request, user, **how)
        browsers.mark_browser(request, response, user)
        if guests.leave_guest(request):
            lost = _("Your game as a guest was left behind. You can begin another under Practice.")
            messages.info(request, lost)
        return response

    def format_email_subject(self, subject: str) -> str:
        return mail.make_subject(subject)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        member = context.get("user")
        context = {**context, "email": email, "member": member, "site": settings.SITE_URL}
        context["identity"] = get_identity()
        message = self.render_mail(template_prefix, email, context)
        mail.queue_account_mail(member, email, message.subject, message.body)
